import { useEffect, useMemo } from "preact/hooks";
import type { Connection, Hello } from "../net/connection";
import { forgetRoom, markEntry, readStored, storedToken, storeToken } from "../net/storage";
import { parentCode, useConnection } from "./index";

const hostLinkToken = () => location.hash.match(/^#(?:.*&)?host=([^&.,)]*)/)?.[1];

const hideHostLink = () => history.replaceState(history.state, "", location.pathname + location.search);

/** Drops the token that the room refused, and joins again without it. */
export function rejoin(code: string): void {
  if (hostLinkToken()) hideHostLink();
  else storeToken(parentCode(code), undefined);
  location.reload();
}

/** Connects as whoever this browser is in the room, and remembers them for the next visit. */
export function useMembership(code: string, extras: Pick<Hello, "view" | "outlook">): Connection {
  const home = parentCode(code);
  const hello = useMemo(
    () => ({ token: hostLinkToken() ?? storedToken(home), name: readStored("name"), ...extras }),
    [home],
  );
  const connection = useConnection(code, hello);
  const { status, room } = connection;

  // Only a token that the server took is kept, so a broken link cannot displace a good one.
  useEffect(() => {
    if (!room.token) return;
    // A class could read the address bar. But until the token is stored, it is the host's only lasting key.
    if (storeToken(home, room.token) || extras.view) hideHostLink();
  }, [home, room.token]);

  useEffect(() => {
    if (status === "ended" || status === "not_found") forgetRoom(code);
    // The mark survives the reload, so a page that is still too old stops instead of looping.
    if (status === "live" && history.state?.reloaded) markEntry({ reloaded: false });
    if (status === "unsupported_version" && !history.state?.reloaded) {
      markEntry({ reloaded: true });
      location.reload();
    }
  }, [code, status]);

  // Opening a host link in a tab that already shows the room loads no page by itself.
  useEffect(() => {
    const follow = () => hostLinkToken() && location.reload();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  return connection;
}
