import { groundAt, sameCell, textAt } from "../art/cells";
import { ink } from "../art/parts";
import { box, fill, outlined, oval, type Sprite, wholeCell } from "../art/shapes";
import type { EventArt, Game, PieceArt, TileArt } from "../art/types";
import type { Board, Cell, Piece } from "../protocol";
import { glyphName, programOf } from "./catalogue";
import { frogger } from "./frogger";
import { maze } from "./maze";
import { playerRing, programArt } from "./program";
import { survival } from "./survival";

/** Every game, by the name that the server gives it. A game or a glyph that is missing is drawn as text. */
export const games: Record<string, Game> = {
  frogger,
  maze,
  survival,
};

const noArt: Game = { tint: "#8a99a3", tiles: {}, pieces: {}, stats: {}, tools: {}, events: {} };

export function artOf(game: string): Game {
  const program = programOf(game);
  return program ? programArt(program) : (games[game] ?? noArt);
}

/** Whether authoring/examples.ts has a ready-made lesson for a game. Penguin is the program in docs/games. */
export const hasLesson = (game: string) => ["frogger", "maze", "survival", "penguin"].includes(game);

const endings: Record<string, Omit<EventArt, "burst"> & Partial<EventArt>> = {
  won: { told: "The game is won", spoken: "The game is won.", burst: { look: "confetti" } },
  lost: { told: "The game is lost", spoken: "The game is lost." },
};

/** How an event on the board is told and shown. An activity list may hold events of the games before this one. */
export function eventArt(game: string, type: string, text?: string) {
  const events = [artOf(game), ...Object.values(games)].find(({ events }) => events[type])?.events;
  return endings[type] ?? events?.[`${type} ${text}`] ?? events?.[type];
}

const letter = (text: string) => ({ d: "", text, fill: ink });
const letterTiles: Record<string, TileArt> = {};

function letterTile(glyph: string): TileArt {
  const colour = `hsl(${(glyph.charCodeAt(0) * 67) % 360} 45% 84%)`;
  const sprite = [fill(wholeCell, "#fff"), fill(box(1, 1, 62, 62, 6), colour), letter(glyph)];
  return { name: glyph.trim() || "empty", colour, layers: () => [sprite] };
}

export function tileArt(game: string, glyph: string): TileArt {
  const tile = artOf(game).tiles[glyph];
  if (tile) return tile;
  letterTiles[glyph] ??= letterTile(glyph);
  return { ...letterTiles[glyph], name: glyphName(game, glyph) ?? letterTiles[glyph].name };
}

export function pieceArt(game: string, glyph: string): PieceArt {
  return (
    artOf(game).pieces[glyph] ?? {
      name: glyphName(game, glyph) ?? glyph,
      colour: ink,
      sprite: () => [outlined(oval(32, 32, 27), "#ffcf3f", ink, 3), letter(glyph)],
    }
  );
}

/** The ground of one cell. A program's cell is known by its text, since many texts may share a glyph. */
export function tileAt(board: Board, cell: Cell): TileArt {
  if (!board.cells) return tileArt(board.game, groundAt(board, cell) || " ");
  return programArt(programOf(board.game)).cell(textAt(board, cell), sameCell(board.pieces.player, cell));
}

export const pieceOn = (board: Board, { glyph }: Piece): PieceArt =>
  board.cells && !programOf(board.game) ? playerRing : pieceArt(board.game, glyph);

/** A board as its player will first see it, for a preview that must not spoil the game. */
export function concealed(board: Board): Board {
  if (board.secrets !== "shown") return board;
  // Only the server knows how much of a program's board gives its set-up away, so none of it is shown.
  if (board.cells) return { ...board, cells: {}, pieces: {}, messages: [], output: {}, secrets: "hidden" };
  const cover = (glyphs: string) => glyphs.replace(/./g, (glyph) => tileArt(board.game, glyph).hiddenAs ?? glyph);
  const rows = Object.fromEntries(Object.entries(board.rows).map(([row, glyphs]) => [row, cover(glyphs)]));
  return { ...board, rows, secrets: "hidden" };
}

const freshGame: Pick<Board, "status" | "stats"> = { status: "playing", stats: {} };

/** A tile or a piece on its own, for a palette or a legend. */
export function glyphSprite(game: string, glyph: string): Sprite {
  const piece = artOf(game).pieces[glyph];
  if (piece) return piece.sprite(freshGame);
  return tileArt(game, glyph)
    .layers({ row: 0, col: 0, joins: () => false, secret: false })
    .flat();
}
