import { useState } from "preact/hooks";

/** State that survives a reload of this tab. It is not left for the next person, since a level may have secrets. */
export function useDraft<T>(name: string, initial: T): [T, (value: T) => void] {
  const key = `gridroom.draft.${location.pathname}.${name}`;
  const [value, setValue] = useState<T>(() => {
    try {
      return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  });

  function change(next: T) {
    setValue(next);
    try {
      sessionStorage.setItem(key, JSON.stringify(next));
    } catch {
      // Storage is full or switched off, and the page works without it.
    }
  }

  return [value, change];
}
