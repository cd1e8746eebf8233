import type { GameInfo, LevelChoice, OptionInfo, Options } from "../protocol";

/** A game's options as typed, by name. An empty one is left to the game. */
export type OptionTexts = Record<string, string>;

export const optionTexts = (options: Options = {}): OptionTexts =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, String(value)]));

/** Whether the game will roll a new map each time, so that a preview is only an example. */
export const isUnseeded = (game: GameInfo, { level, options }: LevelChoice) =>
  !level && options?.seed === undefined && game.options.some(({ name }) => name === "seed");

/** Whether it is one of the levels of a program with a secret set-up, whose text the server never gives out. */
export const isSecret = ({ options }: LevelChoice) => options?.level !== undefined;

export const UNSEEDED_NOTE = "The picture is an example: only a seed fixes the map.";

/** Text that is not of the option's kind stays text, and the server says what is wrong with it. */
function readOption({ kind }: OptionInfo, text: string) {
  if (kind === "boolean" && (text === "true" || text === "false")) return text === "true";
  // Number() would round a longer seed to one that gives another map.
  if (kind === "integer" && /^-?\d+$/.test(text) && Number.isFinite(+text) && BigInt(text) === BigInt(+text))
    return +text;
  return text;
}

export function readOptions(game: GameInfo, texts: OptionTexts): Options {
  return Object.fromEntries(
    game.options.flatMap((option) => {
      const text = texts[option.name]?.trim();
      return text ? [[option.name, readOption(option, text)]] : [];
    }),
  );
}
