// Every address is relative to <base>, which the server sets, so the client works under any sub-path.
// Going to another page is an ordinary page load.
import { mendAddress, normalizeCode } from "./address";

export type RoomView = "room" | "projector" | "replay" | "report";
export type Route =
  { page: "home" | "missing" | "level" | "lesson" | "check" | "compare" } | { page: RoomView; code: string };

/** The path of a room's page, relative to the base. */
export function roomPath(code: string, view: RoomView = "room"): string {
  return `r/${encodeURIComponent(normalizeCode(code))}${view === "room" ? "" : `/${view}`}`;
}

export function pageUrl(path: string): URL {
  return new URL(path, document.baseURI);
}

/**
 * Leaves an address that holds a proxy's login, and reports whether it did. The browser keeps the login, but would
 * fetch nothing relative to that address, and every link and QR code would give the password away.
 */
export function leaveLoginBehind(): boolean {
  const { username, password } = pageUrl(".");
  if (username || password) location.replace(location.origin + location.pathname + location.search + location.hash);
  return !!(username || password);
}

/** The page that the address names. A damaged address is put right in the address bar too. */
export function currentRoute(): Route {
  const root = pageUrl(".");
  const mended = mendAddress(location.pathname.slice(root.pathname.length) + location.search + location.hash);
  if (mended === undefined) return { page: "missing" };
  if (pageUrl(mended).href !== location.href) {
    // The base is relative to the address that is about to change.
    document.querySelector("base")?.setAttribute("href", root.href);
    history.replaceState(history.state, "", pageUrl(mended));
  }
  const [first, code, view] = location.pathname.slice(root.pathname.length).split("/");
  if (first === "r" && code) {
    const page = view === "projector" || view === "replay" || view === "report" ? view : "room";
    return { page, code: decodeURIComponent(code) };
  }
  return { page: first === "level" || first === "lesson" || first === "check" || first === "compare" ? first : "home" };
}
