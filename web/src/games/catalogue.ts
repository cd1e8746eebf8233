// What the server says about its games. It is kept here, below the network, so that words and pictures can read it
// without waiting. A component that reads it must be drawn again when it arrives, as useGame and useConnection see to.
import type { Capability, GameInfo } from "../protocol";

const catalogue = new Map<string, GameInfo>();

export function rememberGames(games: GameInfo[]): GameInfo[] {
  for (const game of games) catalogue.set(game.name, game);
  return games;
}

export const infoOf = (game: string): GameInfo | undefined => catalogue.get(game);

export const programOf = (game: string) => infoOf(game)?.program;

/** The number that people are shown for the top row and the left column. */
export const firstOf = (game: string) => programOf(game)?.first ?? 0;

/** Whether the catalogue has come without the game, as it does once a lecturer's own has been taken off the server. */
export const isMissing = (game: string) => catalogue.size > 0 && !catalogue.has(game);

/**
 * Whether to offer what needs a capability. Until the catalogue arrives everything is offered, so that the usual
 * games' controls do not jump about. The server refuses what a game lacks, and says why.
 */
export const offers = (game: string, capability: Capability) =>
  infoOf(game)?.capabilities.includes(capability) ?? !isMissing(game);

export const glyphName = (game: string, glyph: string) =>
  infoOf(game)?.glyphs.find((each) => each.glyph === glyph)?.name;

export const isEditable = (game: string) => infoOf(game)?.commands.length !== 0;
