// A key is the token that says who someone is in a room. The browser holds one for each room, which a new tab starts
// from. Each tab holds the one that it is using, so it can be someone else without the browser's key being lost.
import type { Holder } from "../protocol";
import { ApiError, getHolder } from "./api";
import { pageUrl, roomPath } from "./routes";
import { forgetRoom, readStored, storedToken, storeToken, writeStored } from "./storage";

interface TabKey {
  /** Absent for someone new, until the room has welcomed them. */
  token?: string;
  /** The browser's key, if the person at this tab has said that it is not theirs. */
  disowned?: string;
}

export function tabKey(code: string): TabKey | undefined {
  const stored = readStored(`tab.key.${code}`);
  return stored ? JSON.parse(stored) : undefined;
}

export const setTabKey = (code: string, key?: TabKey) => writeStored(`tab.key.${code}`, key && JSON.stringify(key));

/** The key in the address. The fragment is called "host" whoever's key it holds. */
export const linkToken = () => location.hash.match(/^#(?:.*&)?host=([^&.,)]*)/)?.[1];

export const hideLinkToken = () => history.replaceState(history.state, "", location.pathname + location.search);

/** Makes a key this tab's alone, and takes it out of the address. */
export function keepInTab(code: string, token?: string): void {
  if (!token) return;
  setTabKey(code, { ...tabKey(code), token });
  if (linkToken()) hideLinkToken();
}

/** Whether this page follows on from another of the room's in this tab, so that the same person is still at it. */
export function followsOn(code: string): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type !== "navigate" || document.referrer.startsWith(pageUrl(roomPath(code)).href);
}

/** Who holds a key, or nobody if the room no longer takes it. It rejects if the server could not say. */
export async function holderOf(code: string, token?: string): Promise<Holder | undefined> {
  if (!token) return undefined;
  try {
    return await getHolder({ code, token });
  } catch (error) {
    if (error instanceof ApiError && ["bad_token", "removed", "not_found"].includes(error.code)) return undefined;
    throw error;
  }
}

/** How much is lost with someone's key: a room, a student's work, or only a visitor's name. */
export const standingOf = (holder?: Pick<Holder, "host" | "personal_code">) =>
  holder?.host ? 2 : holder?.personal_code ? 1 : 0;

/**
 * Makes a key that the room has taken this tab's, and the browser's too unless that would lose one that matters as
 * much. A disowned key gives way only once the newcomer is a student, so a slip of the finger loses nothing.
 * It reports whether the key is stored, or deliberately not: false means that storage refused it.
 */
export async function keepKey(code: string, token: string, mine: Holder): Promise<boolean> {
  const tab = { ...tabKey(code), token };
  setTabKey(code, tab);
  const held = storedToken(code);
  if (!held || held === token) return storeToken(code, token);

  const other = await holderOf(code, held);
  const succeeds = held === tab.disowned && !!mine.personal_code && !other?.host;
  const givesWay = !other || other.member.id === mine.member.id || succeeds || standingOf(mine) > standingOf(other);
  // Another tab may have stored a key meanwhile.
  return givesWay && storedToken(code) === held ? storeToken(code, token) : true;
}

/** Opens this page again as the holder of a key that was asked for here. It asks first if another's is at stake. */
export async function switchKey(code: string, token: string): Promise<void> {
  const held = storedToken(code);
  const tab = tabKey(code);
  if (held === tab?.disowned || standingOf(await holderOf(code, held)) === 0) {
    setTabKey(code, { ...tab, token });
    hideLinkToken();
  } else {
    history.replaceState(history.state, "", `${location.pathname}${location.search}#host=${token}`);
  }
  location.reload();
}

/** Opens this page again without the tab's key. The browser's goes too, if it is given. */
export function dropKey(code: string, alsoHeld?: string): void {
  setTabKey(code, undefined);
  if (alsoHeld && alsoHeld === storedToken(code)) {
    storeToken(code, undefined);
    forgetRoom(code);
  }
  hideLinkToken();
  location.reload();
}

/**
 * Whoever leaves a shared computer leaves each of the room's pages: those in other tabs, and those that the browser
 * keeps in memory for its Back button. It returns the way to stop.
 */
export function followLeaving(code: string): () => void {
  const over = new AbortController();
  const { signal } = over;
  const mine = () => tabKey(code)?.token;
  let putAway: string | undefined;
  addEventListener("storage", ({ oldValue, newValue }) => oldValue === mine() && !newValue && dropKey(code), {
    signal,
  });
  addEventListener("pagehide", () => (putAway = mine()), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && putAway !== mine() && location.reload(), { signal });
  return () => over.abort();
}

/**
 * A new tab knows nothing of this one's key, and a frame's storage is not even its own. So where it would be someone
 * else, a link to one of the room's pages takes the key along. Call it once for the page.
 */
export function carryKeyToNewTabs(): void {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const rooms = pageUrl("r/").href;
    if (link?.target !== "_blank" || link.hash || !link.href.startsWith(rooms)) return;
    const [code = ""] = link.href.slice(rooms.length).split(/[./?]/);
    const token = tabKey(code)?.token;
    if (!token || (self === top && token === storedToken(code))) return;
    event.preventDefault();
    open(`${link.href}#host=${token}`, "_blank", "noopener");
  });
}
