import type { Paste } from "../protocol/compare";

const river = (row3: string) =>
  ["o~o~o~o~o", "~~~~~~~~~", "~~~~~~~~~", row3, ...Array<string>(4).fill("~~~~~~~~~"), "xxxxFxxxx"]
    .map((row) => `${[...row].join(" ")}\n`)
    .join("");

/** A run in which a bug outlives its log. */
export const example: Paste = {
  game: "frogger",
  input: "0\nl 3 2 6\nb 3 4\nr 3 2\n",
  output: `Welcome to CSE Frogger!\nHow many turtles? Game Started\n${[
    "~~~~~~~~~",
    "~~LLLLL~~",
    "~~LLBLL~~",
    "~~~~B~~~~",
  ]
    .map((row) => `${river(row)}Enter command: `)
    .join("")}`,
};

/** What each game's input starts with. */
export const inputHints: Record<string, string> = {
  frogger: "0\nl 7 2 5\nw",
  maze: "d\nd\nd",
  survival: "5\n6\ns\nd",
};
