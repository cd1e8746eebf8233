// A prepared level travels in the link's fragment, which no server or proxy stores or limits in length.
import type { GameInfo, LevelChoice } from "../protocol";
import { readOptions } from "./options";

/** The path of the page that previews a level and opens a room on it, relative to the base. */
export function levelPath({ game, level, options = {} }: LevelChoice, title?: string): string {
  const params = new URLSearchParams({ game });
  if (title) params.set("title", title);
  for (const [name, value] of Object.entries(options)) params.set(name, String(value));
  if (level) params.set("level", level);
  return `level#${params}`;
}

export function linkedChoice(game: GameInfo, params: URLSearchParams): LevelChoice {
  const options = readOptions(game, Object.fromEntries(params));
  return { game: game.name, level: params.get("level") ?? undefined, options };
}
