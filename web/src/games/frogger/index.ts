import { distance, groundAt, WASD } from "../../art/cells";
import type { Game } from "../../art/types";
import type { Board, Cell, Piece } from "../../protocol";
import { art } from "./art";
import { events } from "./events";
import { tools } from "./tools";

const ways = [0, -1, 1, -1, 1, -1, 1, -1, 0];

function risky(board: Board, cell: Cell): boolean {
  // Bugs step after the frog does, so one beside the cell may be on it by then.
  const isNear = (piece: Piece) =>
    distance(piece, cell) <= 1 && (piece.glyph === "S" || (piece.glyph === "B" && piece.row === cell.row));
  // At the end of a moving row the ground slides out from under the frog.
  const way = board.stats.moving ? (ways[cell.row] ?? 0) : 0;
  const atEnd = way !== 0 && !groundAt(board, { row: cell.row, col: cell.col + way });
  return groundAt(board, cell) === "~" || atEnd || Object.values(board.pieces).some(isNear);
}

export const frogger: Game = {
  ...art,
  moves: WASD,
  tools,
  // A builder starts with the first, and a lone bug seldom adds a move.
  obstacles: ["remove-log", "bug"],
  goal: () => "Reach a lily pad",
  events,
  currents: { stat: "moving", ways, label: "The river moves with each hop", start: "g 1", stop: "g 0" },
  risky,
};
