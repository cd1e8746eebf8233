import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ApiError, type RoomAccess } from "../net/api";
import type { Status } from "../net/connection";
import { followLeaving, keepInTab, linkToken } from "../net/keys";
import { parentCode } from "../session";
import { type Arrival, checkedArrival, plainArrival } from "../session/arrival";
import { asStatus } from "../session/status";
import { onDemand } from "../ui/onDemand";
import { Doorstep } from "./Doorstep";

const WhoAreYou = onDemand(async () => (await import("./WhoAreYou")).WhoAreYou);

const RETRY_MS = 2_000;

interface Props {
  code: string;
  /** The page only shows the room, so it asks nothing: it goes by the link's key, or else by the browser's. */
  onlyShows?: boolean;
  children: (room: RoomAccess) => ComponentChildren;
}

/** Settles who is at this tab before any of a room's pages opens as them. */
export function Entrance({ code, onlyShows, children }: Props) {
  const home = parentCode(code);
  const [arrival, setArrival] = useState(() => plainArrival(home, !onlyShows));
  const [status, setStatus] = useState<Status>("connecting");

  useEffect(() => {
    let timer: number | undefined;
    const check = () =>
      checkedArrival(home).then(setArrival, (error) => {
        setStatus(asStatus(error instanceof ApiError ? error.code : "offline"));
        timer = self.setTimeout(check, RETRY_MS);
      });
    if (!arrival) check();
    return () => clearTimeout(timer);
  }, []);

  // Opening a link with a key in a tab that already shows the room loads no page by itself.
  useEffect(() => {
    const follow = () => linkToken() && location.reload();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useEffect(() => followLeaving(home), [home]);

  const room = useMemo(() => admitted(code, arrival), [code, arrival]);
  if (room) return children(room);
  if (!arrival?.ask) return <Doorstep code={code} status={status} />;
  return <WhoAreYou code={home} question={arrival} onAnswer={(token) => setArrival({ token })} />;
}

/** The tab keeps the key, so that a reload and the room's other pages do not ask again. */
function admitted(code: string, arrival?: Arrival): RoomAccess | undefined {
  if (!arrival || arrival.ask) return undefined;
  // A link's key is kept only once the room has taken it.
  if (!linkToken()) keepInTab(parentCode(code), arrival.token);
  return { code, token: arrival.token };
}
