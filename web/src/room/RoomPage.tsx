import { useEffect, useRef } from "preact/hooks";
import { MatchRoom, useMatchShown } from "../match";
import { rememberRoom } from "../net/storage";
import { Doorstep } from "../parts/Doorstep";
import { ClassContext, type Session, SessionContext, sessionOf, useConnection } from "../session";
import { isFinal } from "../session/status";
import { useMembership } from "../session/useMembership";
import { useVisit } from "../session/useVisit";
import { onDemand } from "../ui/onDemand";
import { ToastOutlet, toast } from "../ui/toast";
import { useWakeLock } from "../ui/useWakeLock";
import { RoomView } from "./RoomView";
import { useKeptFocus } from "./useKeptFocus";

const Homework = onDemand(async () => (await import("../homework/Homework")).Homework);
const HomeworkDoor = onDemand(async () => (await import("../homework/HomeworkDoor")).HomeworkDoor);

export function RoomPage({ code }: { code: string }) {
  const connection = useMembership(code, { outlook: true });
  const session = sessionOf(connection);
  if (!session || isFinal(session.status)) return <Doorstep code={code} status={connection.status} />;
  return <Inside session={session} />;
}

/** The room itself, or one of its breakout rooms. The room's own socket stays open, to hear the call back. */
function Inside({ session }: { session: Session }) {
  const { code, state, hosting, you } = session;
  const breakout = state.breakout?.id;
  const [visited, visit] = useVisit(breakout);
  const group = breakout && (hosting ? visited : you.breakout);
  const { title } = state.settings;
  const match = useMatchShown(code, state);
  const homework = state.lesson?.pace === "own" ? state.lesson : undefined;
  useKeptFocus();
  useWakeLock(session.seated || !!group || state.match?.status === "playing");

  useEffect(() => {
    if (!state.parent) rememberRoom({ code, title, game: state.game, host: hosting });
  }, [code, title, state.game, hosting]);

  const wasOut = useRef(false);
  useEffect(() => {
    if (wasOut.current && !breakout && !state.lesson) toast("Everyone is back in the main room");
    wasOut.current = !!breakout;
  }, [breakout]);

  return (
    <ClassContext.Provider value={session}>
      {group ? (
        <GroupRoom
          key={group}
          code={group}
          token={session.token}
          onLeave={hosting ? () => visit(undefined) : undefined}
        />
      ) : (
        <SessionContext.Provider value={session}>
          {homework && state.parent ? (
            <Homework lesson={homework} />
          ) : homework ? (
            <HomeworkDoor lesson={homework} onTry={visit} />
          ) : match.shown ? (
            <MatchRoom onLeave={match.leave} />
          ) : (
            <RoomView onVisit={visit} />
          )}
        </SessionContext.Provider>
      )}
      <ToastOutlet />
    </ClassContext.Provider>
  );
}

function GroupRoom({ code, token, onLeave }: { code: string; token?: string; onLeave?: () => void }) {
  const connection = useConnection(code, { token, outlook: true });
  const session = sessionOf(connection);

  useEffect(() => {
    if (session?.role !== "editor" || session.state.lesson?.pace === "own") return;
    const members = Object.values(session.state.roles ?? {}).filter(({ role }) => role === "editor");
    toast(members.length === 1 ? "This board is your own" : "This board is your group's own");
  }, [!session]);

  if (!session || isFinal(session.status)) return <Doorstep code={code} status={connection.status} />;
  const { lesson } = session.state;
  return (
    <SessionContext.Provider value={session}>
      {lesson?.pace === "own" ? <Homework lesson={lesson} onLeave={onLeave} /> : <RoomView onLeave={onLeave} />}
    </SessionContext.Provider>
  );
}
