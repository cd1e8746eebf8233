// Tools for the games that are edited with "put" and "erase". `fixed` lists the glyphs that nothing may cover.
import type { Board, Cell } from "../../protocol";
import { groundAt, sameCell } from "../cells";
import { eraser } from "./parts";
import type { Plan, Tool } from "./types";

function plan(board: Board, cell: Cell, command: string, fixed: string): Plan {
  const covers = fixed.includes(groundAt(board, cell)) ? "move what is here first" : undefined;
  return { command, cells: [cell], refusal: sameCell(board.pieces.player, cell) ? "the player is here" : covers };
}

export function putTool(name: string, glyph: string, fixed: string): Tool {
  return {
    name,
    glyph,
    help: "Choose a cell, or drag across several.",
    drag: "paint",
    plan: (board, cell) => plan(board, cell, `put ${cell.row} ${cell.col} ${glyph}`, fixed),
  };
}

/** For something that a board has exactly one of. */
export function moveTool(name: string, glyph: string, fixed: string): Tool {
  return { ...putTool(name, glyph, fixed), help: "Choose the cell to move it to.", drag: undefined };
}

export function eraseTool(floor: string, fixed: string): Tool {
  return {
    ...putTool("Erase", floor, fixed),
    eraser,
    plan: (board, cell) => plan(board, cell, `erase ${cell.row} ${cell.col}`, fixed),
  };
}
