import { useEffect, useState } from "preact/hooks";
import { addEntry, dropEntries, onTravel } from "./entries";

/**
 * The group of this breakout that a host is visiting. It is kept in the address, so that a reload stays there and
 * the browser's Back button returns to the overview.
 */
export function useVisit(breakout: number | undefined): [string | undefined, (group?: string) => void] {
  const [query, setQuery] = useState(() => new URLSearchParams(location.search));
  const visited = query.get("group") ?? undefined;
  const current = query.get("breakout") === String(breakout);

  useEffect(() => onTravel(() => setQuery(new URLSearchParams(location.search))), []);

  function visit(group?: string) {
    const next = new URLSearchParams(group ? { breakout: String(breakout), group } : {});
    // An address that was opened directly has no entry of ours to drop.
    dropEntries(
      "visit",
      () => location.search && history.replaceState(history.state, "", location.pathname + location.hash),
    );
    if (group) addEntry({ visit: group }, `${location.pathname}?${next}`);
    setQuery(next);
  }

  useEffect(() => {
    if (visited && !current) visit();
  }, [visited, current]);

  return [current ? visited : undefined, visit];
}
