import { isDirection } from "../art/cells";
import type { Direction, MoveInfo } from "../protocol";
import { infoOf, programOf } from "./catalogue";
import { artOf } from "./index";
import { spells } from "./program/commands";

export const movesOf = (game: string): MoveInfo[] => infoOf(game)?.moves ?? artOf(game).moves ?? [];

/** What people call a move. Any other command is called by its text. */
export function moveName(game: string, text: string): string {
  const listed = movesOf(game).find((move) => move.text === text);
  const onCell = programOf(game)?.commands.find((command) => command.kind === "move" && spells(command, text));
  return listed?.name ?? (onCell ? `${onCell.name} (${text})` : text);
}

/** The command that steps in a direction, if the game has one. */
export const moveToward = (game: string, direction: Direction) =>
  movesOf(game).find(({ name }) => name === direction)?.text;

/** The way that a command steps, if it is such a move. */
export function directionOf(game: string, text: string): Direction | undefined {
  const name = movesOf(game).find((move) => move.text === text)?.name;
  return name && isDirection(name) ? name : undefined;
}

/** Whether the pad, the arrow keys and swipes have anything to do in a game. */
export const isSteered = (game: string) => movesOf(game).some(({ name }) => isDirection(name));

/** The moves of a hint, which has a character for each, or else a line for each. */
export const runOf = (text = ""): string[] => (text.endsWith("\n") ? text.slice(0, -1).split("\n") : [...text]);
