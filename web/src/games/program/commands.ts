// Spells a program's commands from what a person picks.
import { range } from "../../art/cells";
import type { Cell } from "../../protocol";
import type { Part, ProgramCommand } from "../../protocol/program";

/** A part that is picked from a list, where a row or a column is picked on the board. */
export type Setting = Part & { kind: "range" | "choice" };

export const settingsOf = ({ parts }: ProgramCommand) =>
  parts.filter((part): part is Setting => part.kind === "range" || part.kind === "choice");

export const sizeOf = (setting: Setting) =>
  setting.kind === "choice" ? setting.choices.length : setting.max - setting.min + 1;

export const valuesOf = (setting: Setting) =>
  setting.kind === "choice" ? setting.choices : range(setting.min, setting.max + 1).map(String);

export const firstValueOf = (setting: Setting) =>
  setting.kind === "choice" ? (setting.choices[0] ?? "") : `${setting.min}`;

const count = ({ parts }: ProgramCommand, kind: Part["kind"]) => parts.filter((part) => part.kind === kind).length;

/** The first tap gives the first row and the first column, the second tap the next of each, and so on. */
export const tapsOf = (command: ProgramCommand) => Math.max(count(command, "row"), count(command, "col"));

/** What a tap picks: a cell, or only its row or its column. */
export const tappedOf = (command: ProgramCommand, tap: number) =>
  tap >= count(command, "col") ? "row" : tap >= count(command, "row") ? "column" : "cell";

/** The command's text, with a value for each setting and a cell for each tap. What is still to be tapped is a blank. */
export function spell({ parts }: ProgramCommand, values: string[], cells: Cell[] = []): string {
  const next = { row: 0, col: 0, value: 0 };
  const spelt = parts.map((part) => {
    if (part.kind === "literal") return part.text;
    if (part.kind === "row" || part.kind === "col") {
      const cell = cells[next[part.kind]++];
      return cell ? cell[part.kind] + part.min : "_";
    }
    return values[next.value++];
  });
  return spelt.join("");
}

/** Whether a text is one of a command's spellings, as far as its form shows. */
export function spells({ parts }: ProgramCommand, text: string): boolean {
  const escaped = (literal: string) => literal.replace(/[^\w ]/g, "\\$&");
  const pattern = parts.map((part) => {
    if (part.kind === "literal") return escaped(part.text);
    return part.kind === "choice" ? `(?:${part.choices.map(escaped).join("|")})` : "-?\\d+";
  });
  return new RegExp(`^${pattern.join("")}$`).test(text);
}

/** The texts of a command that is one key in every spelling, such as a dash in four directions. */
export function keysOf(command: ProgramCommand): string[] {
  const [setting, ...more] = settingsOf(command);
  if (more.length > 0 || tapsOf(command) > 0 || setting?.kind === "range") return [];
  const texts = setting ? valuesOf(setting).map((value) => spell(command, [value])) : [spell(command, [])];
  return texts.filter((text) => text.length === 1);
}
