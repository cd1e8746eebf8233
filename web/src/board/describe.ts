import { groundAt, sameCell, textAt } from "../art/cells";
import { eventArt, pieceArt, tileArt } from "../games";
import { firstOf, programOf } from "../games/catalogue";
import { currentOf } from "../games/current";
import { programArt } from "../games/program";
import type { Board, Cell, GameEvent } from "../protocol";

/** A cell's accessible name, such as "row 1, column 3: bug facing right on log". */
export function describeCell(board: Board, cell: Cell): string {
  const first = firstOf(board.game);
  const place = `row ${cell.row + first}, column ${cell.col + first}`;
  if (board.cells) return `${place}: ${programArt(programOf(board.game)).cell(textAt(board, cell)).name}`;
  const current = [", moving left", "", ", moving right"][currentOf(board, cell.row) + 1];
  const ground = tileArt(board.game, groundAt(board, cell)).name + current;
  const pieces = Object.values(board.pieces)
    .filter((piece) => sameCell(piece, cell))
    .map(({ glyph, facing }) => pieceArt(board.game, glyph).name + (facing ? ` facing ${facing}` : ""))
    .join(" and ");
  return `${place}: ${pieces ? `${pieces} on ${ground}` : ground}`;
}

/** What a screen reader says about the last move: what came of it, and where the player is now. */
export function describeMove(board: Board, events: GameEvent[] = []): string {
  const { player } = board.pieces;
  const said = board.ended
    ? ["The game has ended."]
    : events.flatMap(({ type, text }) => eventArt(board.game, type, text)?.spoken ?? []);
  return [...said, player && `Now at ${describeCell(board, player)}.`].join(" ");
}
