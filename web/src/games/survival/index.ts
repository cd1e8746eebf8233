import { groundAt, WASD } from "../../art/cells";
import type { Game } from "../../art/types";
import { art } from "./art";
import { events } from "./events";
import { tools } from "./tools";

export const survival: Game = {
  ...art,
  moves: WASD,
  tools,
  obstacles: ["wall", "mine"],
  goal: () => "Reach the exit",
  events,
  risky: (board, cell) => ["X", "#", ""].includes(groundAt(board, cell)),
};
