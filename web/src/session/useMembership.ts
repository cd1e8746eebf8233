import { useEffect, useMemo } from "preact/hooks";
import type { RoomAccess } from "../net/api";
import type { Connection, Hello } from "../net/connection";
import { hideLinkToken, keepKey } from "../net/keys";
import { forgetRoom, forgetStudent, markEntry, readStored, rememberStudent } from "../net/storage";
import { parentCode, useConnection } from "./index";

/** Connects as the holder of a key, or with none as someone new, and remembers them for the next visit. */
export function useMembership({ code, token }: RoomAccess, extras: Pick<Hello, "view" | "outlook">): Connection {
  const home = parentCode(code);
  const hello = useMemo(() => ({ token, name: readStored("name"), ...extras }), [home]);
  const connection = useConnection(code, hello);
  const { status, room } = connection;
  const { me, state, you } = room;
  const host = !!me && state?.roles?.[me.id]?.role === "host";

  // Only a token that the server took is kept, so a broken link cannot displace a good one.
  useEffect(() => {
    if (!room.token || !me || status !== "live") return;
    // A projector has asked nobody, so it claims nothing that would displace another's key.
    const holder = extras.view ? { member: me, host: false } : { member: me, host, personal_code: you.personal_code };
    keepKey(home, room.token, holder).then(
      // A class could read the address bar. But until the token is stored, it is the host's only lasting key.
      (lasts) => (lasts || extras.view) && hideLinkToken(),
      // The server was out of reach, and this is tried again when the room is live again.
      () => {},
    );
  }, [home, room.token, host, you.personal_code, status]);

  const nameless = state?.lesson?.pace === "own" && !state.report_names && !!you.personal_code;
  useEffect(() => {
    if (!nameless || !me || !room.token) return;
    if (status === "live") rememberStudent(home, me, room.token);
    else if (status === "removed") forgetStudent(home, me.id);
  }, [nameless, room.token, status]);

  useEffect(() => {
    if (status === "ended" || status === "not_found") forgetRoom(code);
    // The mark survives the reload, so a page that is still too old stops instead of looping.
    if (status === "live" && history.state?.reloaded) markEntry({ reloaded: false });
    if (status === "unsupported_version" && !history.state?.reloaded) {
      markEntry({ reloaded: true });
      location.reload();
    }
  }, [code, status]);

  return connection;
}
