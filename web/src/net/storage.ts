// What this browser remembers. Storage can be full or switched off, and the page must work all the same.
import type { Member } from "../protocol";

export interface RecentRoom {
  code: string;
  title: string;
  game: string;
  host: boolean;
  /** Unix milliseconds of the last visit. */
  visited: number;
}

export interface RecentStudent extends Member {
  token: string;
  /** Unix milliseconds of the last visit. */
  visited: number;
}

const RECENT_ROOMS_KEPT = 12;

/** What storage refused. It rides in the tab's history entry, which lasts through a reload and which nothing blocks. */
const refused: Record<string, string | undefined> = { ...history.state?.refused };

/** Adds to the state of the tab's history entry. */
export function markEntry(marks: object): void {
  try {
    history.replaceState({ ...history.state, ...marks }, "");
  } catch {
    // Safari limits how often this may be done.
  }
}

/**
 * A link makes a new history entry, which would lack what storage refused. So while there is any, a link to
 * another of our pages takes this entry over instead. Call it once for the page.
 */
export function carryRefusedAlongLinks(): void {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const plain = !event.defaultPrevented && !event.ctrlKey && !event.metaKey && !event.shiftKey;
    if (!plain || !link || link.target || link.download || link.origin !== location.origin) return;
    if (Object.keys(refused).length === 0 || link.pathname === location.pathname) return;
    event.preventDefault();
    history.replaceState({ refused }, "", link.href);
    location.reload();
  });
}

/** What is stored under "tab." lasts as long as this tab, and no other tab sees it. */
const areaOf = (key: string) => (key.startsWith("tab.") ? sessionStorage : localStorage);

export function readStored(key: string): string | undefined {
  if (refused[key] !== undefined) return refused[key];
  try {
    return areaOf(key).getItem(`gridroom.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores the value, or removes it if there is none, and reports whether it will outlast this page. */
export function writeStored(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) areaOf(key).removeItem(`gridroom.${key}`);
    else areaOf(key).setItem(`gridroom.${key}`, value);
  } catch {
    refused[key] = value;
    markEntry({ refused });
    return false;
  }
  if (refused[key] !== undefined) {
    delete refused[key];
    markEntry({ refused });
  }
  return true;
}

export const storedToken = (code: string) => readStored(`token.${code}`);
export const storeToken = (code: string, token: string | undefined) => writeStored(`token.${code}`, token);

/** A stored list, less any entry that lacks the text which names it. */
function readList<Entry>(key: string, name: keyof Entry): Entry[] {
  try {
    const entries: Entry[] = JSON.parse(readStored(key) ?? "[]");
    return entries.filter((entry) => typeof entry[name] === "string");
  } catch {
    return [];
  }
}

/** The rooms this browser has been in, the latest first. */
export const recentRooms = () => readList<RecentRoom>("recent", "code");

const recentRoomsExcept = (code: string) => recentRooms().filter((room) => room.code !== code);

export function rememberRoom(room: Omit<RecentRoom, "visited">): void {
  const rooms = [{ ...room, visited: Date.now() }, ...recentRoomsExcept(room.code)];
  writeStored("recent", JSON.stringify(rooms.slice(0, RECENT_ROOMS_KEPT)));
}

/** Takes the room off the list. Its token stays, since it may be a host's only key to the room. */
export function forgetRoom(code: string): void {
  writeStored("recent", JSON.stringify(recentRoomsExcept(code)));
}

/**
 * Those who have done a homework without names in this browser, the latest first. No teacher can give them back a lost
 * personal code, so each one's key stays here when the next person sits down.
 */
export const recentStudents = (code: string) => readList<RecentStudent>(`students.${code}`, "token");

const otherStudents = (code: string, member: string) => recentStudents(code).filter(({ id }) => id !== member);

export function rememberStudent(code: string, { id, name }: Member, token: string): void {
  const student = { id, name, token, visited: Date.now() };
  writeStored(`students.${code}`, JSON.stringify([student, ...otherStudents(code, id)]));
}

export function forgetStudent(code: string, member: string): void {
  writeStored(`students.${code}`, JSON.stringify(otherStudents(code, member)));
}
