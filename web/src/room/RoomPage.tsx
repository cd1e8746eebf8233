import { useEffect, useRef, useState } from "preact/hooks";
import { rememberRoom } from "../net/storage";
import { ToastOutlet, toast } from "../ui/toast";
import { Doorstep } from "./Doorstep";
import { RoomView } from "./RoomView";
import { type Session, SessionContext, sessionOf, useConnection } from "./session";
import { isFinal } from "./status";
import { useKeptFocus } from "./useKeptFocus";
import { useMembership } from "./useMembership";

export function RoomPage({ code }: { code: string }) {
  const connection = useMembership(code, { outlook: true });
  const session = sessionOf(connection);
  if (!session || isFinal(session.status)) return <Doorstep code={code} status={connection.status} />;
  return <Inside session={session} />;
}

/** The room itself, or one of its breakout rooms. The room's own socket stays open, to hear the call back. */
function Inside({ session }: { session: Session }) {
  const { code, state, hosting, you } = session;
  const [visited, visit] = useState<string>();
  const breakout = state.breakout?.id;
  const group = breakout && (hosting ? visited : you.breakout);
  const { title } = state.settings;
  useKeptFocus();

  useEffect(() => {
    if (!state.parent) rememberRoom({ code, title, game: state.game, host: hosting });
  }, [code, title, state.game, hosting]);

  const wasOut = useRef(false);
  useEffect(() => {
    visit(undefined);
    if (wasOut.current && !breakout) toast("Everyone is back in the main room");
    wasOut.current = !!breakout;
  }, [breakout]);

  const [lastGroup, setLastGroup] = useState<string>();
  useEffect(() => {
    if (!group || hosting) return;
    setLastGroup(group);

    toast(state.breakout?.size === 1 ? "This board is your own" : "This board is your group's own");
  }, [group]);

  return (
    <>
      {group ? (
        <GroupRoom
          key={group}
          code={group}
          token={session.token}
          onLeave={hosting ? () => visit(undefined) : undefined}
        />
      ) : (
        <SessionContext.Provider value={session}>
          <RoomView onVisit={visit} lastGroup={lastGroup} />
        </SessionContext.Provider>
      )}
      <ToastOutlet />
    </>
  );
}

function GroupRoom({ code, token, onLeave }: { code: string; token?: string; onLeave?: () => void }) {
  const connection = useConnection(code, { token, outlook: true });
  const session = sessionOf(connection);
  if (!session || isFinal(session.status)) return <Doorstep code={code} status={connection.status} />;
  return (
    <SessionContext.Provider value={session}>
      <RoomView onLeave={onLeave} />
    </SessionContext.Provider>
  );
}
