// A prepared level travels in the link's fragment, which no server or proxy stores or limits in length.
import type { GameInfo, LevelChoice } from "../protocol";
import { readOptions } from "./options";

export const DAMAGED_LINK =
  "This link was cut short or changed on its way, so its level cannot be opened. Copy all of it, or ask for it again.";

/** A checksum of all that decides the level. It guards against accidents only. */
export function checksum(params: URLSearchParams): string {
  const text = [...params].filter(([name]) => !["sum", "title", "end"].includes(name) && !isTracking(name)).join();
  return [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 60_466_169, 1).toString(36);
}

const isTracking = (name: string) => /^(utm_|\w+clid$)/.test(name);

/** The path of the page that previews a level and opens a room on it, relative to the base. */
export function levelPath({ game, level, options = {} }: LevelChoice, title?: string): string {
  const params = new URLSearchParams({ game });
  if (title) params.set("title", title);
  for (const [name, value] of Object.entries(options)) params.set(name, String(value));
  if (level) params.set("level", level);
  // The sum comes first, so that any cut leaves it behind. The end takes whatever a chat program adds or drops there.
  return `level#sum=${checksum(params)}&${params}&end=1`;
}

/** A link's parts, without the punctuation of a sentence that it ended. A full stop may be a level's last cell. */
export const linkParams = (text: string) =>
  new URLSearchParams(
    text
      .replace(/([),;>\]!]|%3E|%E3%80%82|%E2%80%8B)[.),]*$/i, "")
      .replace(/(^|&)((?!level=)[^&]*?|[^&]*%0A)\.$/i, "$1$2"),
  );

/** Whether the link would open another level than its maker meant. One written by hand has no sum to tell by. */
export function isDamaged(params: URLSearchParams, game?: GameInfo): boolean {
  if (params.has("sum")) return params.get("sum") !== checksum(params);
  if (!game || params.get("level")) return false;
  const known = ["game", "title", ...game.options.map(({ name }) => name)];
  return [...params.keys()].some((name) => !known.includes(name) && !isTracking(name));
}

export function linkedChoice(game: GameInfo, params: URLSearchParams): LevelChoice {
  const { level, ...others } = Object.fromEntries(params);
  // A secret level goes by its id, in an option that has the same name in a link as level text does.
  const isId = game.levels.some(({ options }) => level && options?.level === level);
  const options = readOptions(game, isId ? Object.fromEntries(params) : others);
  return { game: game.name, level: isId ? undefined : level, options };
}
