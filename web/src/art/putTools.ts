// Tools for the games that are edited with "put" and "erase". `fixed` lists the glyphs that nothing may cover.

import type { Board, Cell } from "../protocol";
import { groundAt, piecesAt, sameCell } from "./cells";
import { eraser } from "./parts";
import type { Tool } from "./types";

/** Says why an edit of the cell would be refused, if it would. */
export type Rule = (board: Board, cell: Cell) => string | undefined;

function planner(glyph: string, command: (cell: Cell) => string, rule: Rule): Tool["plan"] {
  return (board, cell) => ({
    command: command(cell),
    cells: [cell],
    refusal: sameCell(board.pieces.player, cell) ? "the player is here" : rule(board, cell),
    // What looks like bare ground may hold a secret.
    idle: groundAt(board, cell) === glyph && piecesAt(board, cell).length === 0 && board.secrets !== "hidden",
  });
}

export function putTool(name: string, glyph: string, fixed: string, rule?: Rule): Tool {
  const covers = (ground: string) => ground !== glyph && fixed.includes(ground);
  return {
    name,
    glyph,
    help: "Choose a cell.",
    drag: "paint",
    plan: planner(
      glyph,
      ({ row, col }) => `put ${row} ${col} ${glyph}`,
      (board, cell) => (covers(groundAt(board, cell)) ? "move what is here first" : rule?.(board, cell)),
    ),
  };
}

/** For something that a board has exactly one of. */
export function moveTool(name: string, glyph: string, fixed: string, rule?: Rule): Tool {
  return { ...putTool(name, glyph, fixed, rule), help: "Choose the cell to move it to.", drag: undefined };
}

export function eraseTool(floor: string, fixed: string): Tool {
  // A piece is erased before what it stands on.
  const stays: Rule = (board, cell) =>
    fixed.includes(groundAt(board, cell)) && piecesAt(board, cell).length === 0 ? "it can only be moved" : undefined;
  return {
    ...putTool("Erase", floor, fixed),
    eraser,
    plan: planner(floor, ({ row, col }) => `erase ${row} ${col}`, stays),
  };
}
