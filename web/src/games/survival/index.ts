import { groundAt } from "../../board/cells";
import type { Game } from "../types";
import { art } from "./art";
import { events } from "./events";
import { tools } from "./tools";

export const survival: Game = {
  ...art,
  tools,
  obstacles: ["wall", "mine"],
  events,
  risky: (board, cell) => ["X", "#", ""].includes(groundAt(board, cell)),
};
