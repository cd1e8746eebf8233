import { useEffect, useState } from "preact/hooks";

/**
 * The step at which the private timeline was opened, while it is open. It has a history entry, so that the browser's
 * Back button closes it. An entry that is left over from closing it any other way is used again.
 */
export function useReview(): [number | undefined, (from?: number) => void] {
  const [from, setFrom] = useState<number>();

  useEffect(() => {
    const close = () => setFrom(undefined);
    addEventListener("popstate", close);
    return () => removeEventListener("popstate", close);
  }, []);

  function review(step?: number) {
    // The mark names its address, since a visit to a group inherits the entry's state.
    if (step !== undefined && history.state?.timeline !== location.search) {
      history.pushState({ ...history.state, timeline: location.search }, "");
    }
    setFrom(step);
  }

  return [from, review];
}
