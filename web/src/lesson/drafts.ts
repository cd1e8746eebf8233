// The lessons that this browser is writing. Each call reads the storage afresh, since another tab may have added to it.
import { readStored, writeStored } from "../net/storage";

export interface Draft {
  id: string;
  text: string;
  /** The title that the server last read in it. */
  title?: string;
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
  const all = drafts();
  const others = all.filter((draft) => draft.id !== id);
  const title = all.find((draft) => draft.id === id)?.title;
  return writeStored("lessons", JSON.stringify(text.trim() ? [{ id, text, title }, ...others] : others));
}

export function nameDraft(id: string, title: string) {
  writeStored("lessons", JSON.stringify(drafts().map((draft) => (draft.id === id ? { ...draft, title } : draft))));
}

export const draftPath = (id: string) => `lesson#draft=${id}`;

/** Until the server has read a text, its first line stands for its title. */
export const titleOf = ({ title, text }: Omit<Draft, "id">) =>
  (title ?? /[\p{L}\p{N}].*/u.exec(text)?.[0] ?? "Untitled lesson").slice(0, 80);
