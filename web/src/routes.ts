// Every address is relative to <base>, which the server sets, so the client works under any sub-path.
// Going to another page is an ordinary page load.

export type RoomView = "room" | "projector" | "replay";
export type Route = { page: "home" | "level" | "check" } | { page: RoomView; code: string };

/** A code as people type it, in any case and with spaces or hyphens. A group's code has dots and is kept as it is. */
export function normalizeCode(typed: string): string {
  return typed.includes(".") ? typed : typed.replace(/[\s-]/g, "").toUpperCase();
}

/** The path of a room's page, relative to the base. */
export function roomPath(code: string, view: RoomView = "room"): string {
  return `r/${encodeURIComponent(normalizeCode(code))}${view === "room" ? "" : `/${view}`}`;
}

export function pageUrl(path: string): URL {
  return new URL(path, document.baseURI);
}

export function currentRoute(): Route {
  const [first, code, view] = location.pathname.slice(pageUrl(".").pathname.length).split("/");
  if (first === "r" && code) {
    const page = view === "projector" || view === "replay" ? view : "room";
    return { page, code: normalizeCode(decodeURIComponent(code)) };
  }
  return { page: first === "level" || first === "check" ? first : "home" };
}
