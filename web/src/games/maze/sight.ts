import { distance, groundAt, range, rowOfCells } from "../../art/cells";
import type { Board, Cell } from "../../protocol";

export function inSight(board: Board, from: Cell, to: Cell): boolean {
  if (from.row !== to.row && from.col !== to.col) return false;
  const [rows, cols] = [Math.sign(to.row - from.row), Math.sign(to.col - from.col)];
  return range(1, Math.max(distance(from, to), 1)).every(
    (n) => groundAt(board, { row: from.row + n * rows, col: from.col + n * cols }) !== "#",
  );
}

export const watchers = (board: Board, cell: Cell) =>
  Object.values(board.pieces).filter((piece) => piece.glyph === "M" && inSight(board, piece, cell));

/** A wall or an edge, or for an unarmed prince a cell that a monster could see after its own next step. */
export function risky(board: Board, cell: Cell): boolean {
  const open = (at: Cell) => !["#", ""].includes(groundAt(board, at));
  const next = Object.values(board.pieces)
    .filter(({ glyph }) => glyph === "M")
    .flatMap(({ row, col }) => rowOfCells(row, col - 1, col + 1));
  return !open(cell) || (!board.stats.weapon && next.some((monster) => open(monster) && inSight(board, monster, cell)));
}
