import { useEffect, useState } from "preact/hooks";
import { addEntry, dropEntries, onTravel } from "../session/entries";

/** The step at which the private timeline was opened, while it is open. The browser's Back button closes it. */
export function useReview(): [number | undefined, (from?: number) => void] {
  const [from, setFrom] = useState<number>();

  useEffect(() => {
    const stop = onTravel(() => setFrom(history.state?.timeline));
    return () => {
      stop();
      dropEntries("timeline");
    };
  }, []);

  function review(step?: number) {
    dropEntries("timeline");
    if (step !== undefined) addEntry({ timeline: step });
    setFrom(step);
  }

  return [from, review];
}
