// The history entries that a page adds, so that the browser's Back button closes what they stand for. Whatever is closed
// in another way takes its entry with it, or one press of Back would do nothing.
import { markEntry } from "../net/storage";

/** Going back takes a moment, so each change waits for those before it. */
let settled: Promise<void> = Promise.resolve();
let goingBack = false;

/** Adds an entry, which has these marks besides those of the one before. */
export function addEntry(marks: object, url?: string): void {
  // Safari limits how often this may be done. Without its entry a thing still opens, and only Back cannot close it.
  settled = settled.then(() => history.pushState({ ...history.state, ...marks }, "", url)).catch(() => {});
}

/** Goes back past the entries that have a mark, and then calls `done`. What storage refused is taken along. */
export function dropEntries(mark: string, done?: () => void): void {
  settled = settled.then(async () => {
    while (history.state?.[mark] !== undefined) {
      const { refused } = history.state;
      goingBack = true;
      history.back();
      await new Promise((arrived) => addEventListener("popstate", arrived, { once: true }));
      goingBack = false;
      markEntry({ refused });
    }
    done?.();
  });
}

/** Calls back when the person themselves goes back or forward. It returns the way to stop. */
export function onTravel(listener: () => void): () => void {
  const heard = () => goingBack || listener();
  // In the capturing phase, it runs before dropEntries hears of its own arrival.
  addEventListener("popstate", heard, true);
  return () => removeEventListener("popstate", heard, true);
}
