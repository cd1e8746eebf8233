import { WASD } from "../../art/cells";
import type { Game } from "../../art/types";
import { art } from "./art";
import { events } from "./events";
import { risky, watchers } from "./sight";
import { tools } from "./tools";

export const maze: Game = {
  ...art,
  moves: WASD,
  tools,
  obstacles: ["wall", "monster"],
  events,
  risky,
  watchers,
};
