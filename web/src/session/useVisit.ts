import { useEffect, useState } from "preact/hooks";

const inAddress = () => new URLSearchParams(location.search).get("group") ?? undefined;

/**
 * The group of this breakout that a host is visiting. It is kept in the address, so that a reload stays there and
 * the browser's Back button returns to the overview.
 */
export function useVisit(breakout: number | undefined): [string | undefined, (group?: string) => void] {
  const [visited, setVisited] = useState(inAddress);
  const current = new URLSearchParams(location.search).get("breakout") === String(breakout);

  useEffect(() => {
    const follow = () => setVisited(inAddress());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  function visit(group?: string) {
    const query = group ? `?${new URLSearchParams({ breakout: String(breakout), group })}` : "";
    history[group ? "pushState" : "replaceState"](history.state, "", location.pathname + query);
    setVisited(group);
  }

  useEffect(() => {
    if (visited && !current) visit();
  }, [visited, current]);

  return [current ? visited : undefined, visit];
}
