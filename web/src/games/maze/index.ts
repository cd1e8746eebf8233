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
  goal: ({ stats }) => (stats.rescued ? "Reach the exit" : "Fetch Snow White, then exit"),
  events,
  risky,
  watchers,
};
