import { groundAt, piecesAt, rowOfCells } from "../../art/cells";
import { eraser } from "../../art/parts";
import { line, type Sprite } from "../../art/shapes";
import type { Game, Plan } from "../../art/types";
import type { Board, Cell } from "../../protocol";

const bigWave: Sprite = [
  line([20, 33, 46].map((y) => `M11 ${y}q5-7 10.5 0t10.5 0t10.5 0t10.5 0`).join(""), "#fff", 4.5),
];

const outsideRiver = (row: number) => (row < 1 || row > 7 ? "not in the river" : undefined);
const holdsFrog = (board: Board, cells: Cell[]) => cells.some((cell) => piecesAt(board, cell).includes("F"));

function layLog(board: Board, { row, col }: Cell, to: Cell): Plan {
  const [start, end] = [Math.min(col, to.col), Math.max(col, to.col)];
  return {
    command: `l ${row} ${start} ${end}`,
    cells: rowOfCells(row, start, end),
    refusal: outsideRiver(row) ?? (board.rows[row]?.includes("T") ? "a turtle is in this row" : undefined),
  };
}

function addTurtle(board: Board, cell: Cell): Plan {
  const refusal = outsideRiver(cell.row) ?? (groundAt(board, cell) === "~" ? undefined : "not water");
  return { command: `t ${cell.row} ${cell.col}`, cells: [cell], refusal };
}

function addBug(verb: string, board: Board, cell: Cell): Plan {
  const taken = piecesAt(board, cell).length > 0 ? "already taken" : undefined;
  const refusal = /[LT]/.test(groundAt(board, cell)) ? taken : "needs a log or turtle";
  return { command: `${verb} ${cell.row} ${cell.col}`, cells: [cell], refusal };
}

function removeLog(board: Board, { row, col }: Cell): Plan {
  const command = `r ${row} ${col}`;
  const isLog = (at: number) => groundAt(board, { row, col: at }) === "L";
  if (!isLog(col)) return { command, cells: [{ row, col }], refusal: "not a log" };
  let [start, end] = [col, col];
  while (isLog(start - 1)) start--;
  while (isLog(end + 1)) end++;
  const cells = rowOfCells(row, start, end);
  return { command, cells, refusal: holdsFrog(board, cells) ? "the frog is on this log" : undefined };
}

function clearRow(board: Board, { row }: Cell): Plan {
  const cells = rowOfCells(row, 0, board.width - 1);
  const refusal = outsideRiver(row) ?? (holdsFrog(board, cells) ? "the frog is in this row" : undefined);
  return { command: `c ${row}`, cells, refusal };
}

export const tools: Game["tools"] = {
  log: { name: "Log", help: "Drag along a row to lay a log.", glyph: "L", drag: "span", plan: layLog },
  turtle: { name: "Turtle", help: "Choose water for a turtle.", glyph: "T", drag: "paint", plan: addTurtle },
  bug: {
    name: "Bug",
    help: "Choose a log or a turtle for a bug.",
    glyph: "B",
    plan: (board, cell) => addBug("b", board, cell),
  },
  superbug: {
    name: "Superbug",
    help: "Choose a log or a turtle for a bug that chases the frog.",
    glyph: "S",
    plan: (board, cell) => addBug("z", board, cell),
  },
  "remove-log": {
    name: "Remove log",
    help: "Choose a log to remove all of it.",
    glyph: "~",
    eraser,
    plan: removeLog,
  },
  "clear-row": {
    name: "Clear row",
    help: "Choose a row to turn it to water.",
    glyph: "~",
    eraser: bigWave,
    plan: clearRow,
  },
};
