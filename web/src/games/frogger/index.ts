import { groundAt, WASD } from "../../art/cells";
import type { Game } from "../../art/types";
import { art } from "./art";
import { events } from "./events";
import { tools } from "./tools";

export const frogger: Game = {
  ...art,
  moves: WASD,
  tools,
  // A builder starts with the first, and a lone bug seldom adds a move.
  obstacles: ["remove-log", "bug", "turtle"],
  events,
  // Bugs step after the frog does, so one beside the cell may be on it by then.
  risky: (board, cell) =>
    groundAt(board, cell) === "~" ||
    Object.values(board.pieces).some(
      ({ glyph, row, col }) => glyph === "B" && row === cell.row && Math.abs(col - cell.col) <= 1,
    ),
};
