// The lessons that this browser is writing. Each call reads the storage afresh, since another tab may have added to it.
import { readStored, writeStored } from "../net/storage";

export interface Draft {
  id: string;
  text: string;
}

/** The latest to be changed comes first. */
export function drafts(): Draft[] {
  try {
    const stored: Draft[] = JSON.parse(readStored("lessons") ?? "[]");
    return stored.filter((draft) => typeof draft.text === "string");
  } catch {
    return [];
  }
}

export const newDraftId = () => Date.now().toString(36);

/** Reports whether the browser took it. A draft without text is forgotten. */
export function saveDraft({ id, text }: Draft): boolean {
  const others = drafts().filter((draft) => draft.id !== id);
  return writeStored("lessons", JSON.stringify(text.trim() ? [{ id, text }, ...others] : others));
}

export const draftPath = (id: string) => `lesson#draft=${id}`;

// biome-ignore lint/suspicious/noControlCharactersInRegex: text copied from a terminal has these, and the server drops them too
const COLOUR_CODES = /\x1b(?:\[[0-9;:?]*[A-Za-z]|\(B)/g;

export const titleOf = (text: string) =>
  /^\s*#(?!#)\s*(.+)/.exec(text.replace(COLOUR_CODES, ""))?.[1]?.slice(0, 80) ?? "Untitled lesson";
