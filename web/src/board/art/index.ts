import type { Board } from "../../protocol";
import { frogger } from "./frogger";
import { maze } from "./maze";
import { ink } from "./parts";
import { box, fill, outlined, oval, type Sprite, wholeCell } from "./shapes";
import { survival } from "./survival";
import type { GameArt, PieceArt, TileArt } from "./types";

/** Each game's art, by the game's name. A game or a glyph that has none is drawn as text. */
const games: Record<string, GameArt> = {
  frogger,
  maze,
  survival,
};

const noArt: GameArt = { tint: "#8a99a3", tiles: {}, pieces: {}, stats: {}, tools: {} };

export const artOf = (game: string): GameArt => games[game] ?? noArt;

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
  return letterTiles[glyph];
}

export function pieceArt(game: string, glyph: string): PieceArt {
  return (
    artOf(game).pieces[glyph] ?? {
      name: glyph,
      colour: ink,
      sprite: () => [outlined(oval(32, 32, 27), "#ffcf3f", ink, 3), letter(glyph)],
    }
  );
}

/** A board as its player will first see it, for a preview that must not spoil the game. */
export function concealed(board: Board): Board {
  if (board.secrets !== "shown") return board;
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
