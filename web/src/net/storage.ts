// What this browser remembers. Storage can be full or switched off, and the page must work all the same.

export interface RecentRoom {
  code: string;
  title: string;
  game: string;
  host: boolean;
  /** Unix milliseconds of the last visit. */
  visited: number;
}

const RECENT_ROOMS_KEPT = 12;

export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(`gridroom.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores the value, or removes it if there is none, and reports whether that worked. */
export function writeStored(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(`gridroom.${key}`);
    else localStorage.setItem(`gridroom.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export const storedToken = (code: string) => readStored(`token.${code}`);
export const storeToken = (code: string, token: string | undefined) => writeStored(`token.${code}`, token);

/** The rooms this browser has been in, the latest first. */
export function recentRooms(): RecentRoom[] {
  try {
    const rooms: RecentRoom[] = JSON.parse(readStored("recent") ?? "[]");
    return rooms.filter((room) => typeof room.code === "string");
  } catch {
    return [];
  }
}

const recentRoomsExcept = (code: string) => recentRooms().filter((room) => room.code !== code);

export function rememberRoom(room: Omit<RecentRoom, "visited">): void {
  const rooms = [{ ...room, visited: Date.now() }, ...recentRoomsExcept(room.code)];
  writeStored("recent", JSON.stringify(rooms.slice(0, RECENT_ROOMS_KEPT)));
}

/** Takes the room off the list. Its token stays, since it may be a host's only key to the room. */
export function forgetRoom(code: string): void {
  writeStored("recent", JSON.stringify(recentRoomsExcept(code)));
}
