import type { Board, Cell, Direction, MoveInfo } from "../protocol";

/** A block of cells. The bottom row and right column are just outside it. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** The integers from start up to, but without, end. */
export const range = (start: number, end: number) => Array.from({ length: end - start }, (_, i) => start + i);

export const rowOfCells = (row: number, first: number, last: number): Cell[] =>
  range(first, last + 1).map((col) => ({ row, col }));

export const sameCell = (a?: Cell, b?: Cell) => !!a && !!b && a.row === b.row && a.col === b.col;

/** The number of steps between two cells. */
export const distance = (a: Cell, b: Cell) => Math.abs(a.row - b.row) + Math.abs(a.col - b.col);

export const cellKey = ({ row, col }: Cell) => `${row}-${col}`;

/** The ground's glyph, or "" off the board. */
export const groundAt = (board: Board, { row, col }: Cell) => board.rows[row]?.[col] ?? "";

/** What a program printed in the cell, or "" if that is not shown. */
export const textAt = (board: Board, { row, col }: Cell) => board.cells?.[row]?.[col] ?? "";

/** The pieces with their ids, in drawing order: the player comes last. */
export const stackedPieces = (board: Board) =>
  Object.entries(board.pieces).sort(([a], [b]) => Number(a === "player") - Number(b === "player"));

/** The glyphs of the pieces in a cell. */
export const piecesAt = (board: Board, cell: Cell) =>
  Object.values(board.pieces)
    .filter((piece) => sameCell(piece, cell))
    .map((piece) => piece.glyph);

/** The moves of a game that is steered with the usual four keys. */
export const WASD: MoveInfo[] = [
  { text: "w", name: "up" },
  { text: "a", name: "left" },
  { text: "s", name: "down" },
  { text: "d", name: "right" },
];

export const isDirection = (text: string): text is Direction => WASD.some(({ name }) => name === text);

export function stepFrom({ row, col }: Cell, direction: Direction): Cell {
  return {
    row: row + Number(direction === "down") - Number(direction === "up"),
    col: col + Number(direction === "right") - Number(direction === "left"),
  };
}

export const nearestOnBoard = (board: Board, { row, col }: Cell): Cell => ({
  row: clamp(row, 0, board.height - 1),
  col: clamp(col, 0, board.width - 1),
});

/** The style that puts a cell-sized element on its cell. */
export const placeAt = ({ row, col }: Cell) => ({
  top: `calc(${row} * var(--cell))`,
  left: `calc(${col} * var(--cell))`,
});
