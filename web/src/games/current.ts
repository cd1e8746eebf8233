// Rows that shift along with each move, as those of Frogger's river do.

import { nearestOnBoard } from "../art/cells";
import type { Board, Cell } from "../protocol";
import { artOf } from ".";

/** Whether the board's rows shift with each move. */
export function flows({ game, stats }: Board): boolean {
  const { currents } = artOf(game);
  return !!currents && !!stats[currents.stat];
}

/** The way that a row will go: -1 for left, 1 for right, and 0 if it is still. */
export const currentOf = (board: Board, row: number) =>
  (flows(board) && artOf(board.game).currents?.ways[row + (board.firstRow ?? 0)]) || 0;

/** The column that is on the board, for one that has gone past a side. */
export const wrapped = ({ width }: Board, col: number) => ((col % width) + width) % width;

/** Where the ground in a cell will be after some moves. */
export const drifted = (board: Board, { row, col }: Cell, moves: number): Cell => ({
  row,
  col: wrapped(board, col + moves * currentOf(board, row)),
});

/** Where the player is taken from the cell that they land on. Unlike all else, they stop at a side. */
export const carried = (board: Board, { row, col }: Cell): Cell =>
  nearestOnBoard(board, { row, col: col + currentOf(board, row) });
