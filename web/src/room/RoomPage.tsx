import { useEffect, useRef, useState } from "preact/hooks";
import { MatchRoom, useMatchShown } from "../match";
import { getRoom, type RoomAccess } from "../net/api";
import { pageUrl, roomPath } from "../net/routes";
import { rememberRoom, storedToken } from "../net/storage";
import { Doorstep } from "../parts/Doorstep";
import { ClassContext, parentCode, type Session, SessionContext, sessionOf, useConnection } from "../session";
import { isFinal } from "../session/status";
import { useMembership } from "../session/useMembership";
import { useNews } from "../session/useNews";
import { useVisit } from "../session/useVisit";
import { onDemand } from "../ui/onDemand";
import { ToastOutlet, toast } from "../ui/toast";
import { useWakeLock } from "../ui/useWakeLock";
import { RoomView } from "./RoomView";
import { useKeptFocus } from "./useKeptFocus";

const Homework = onDemand(async () => (await import("../homework/Homework")).Homework);
const HomeworkDoor = onDemand(async () => (await import("../homework/HomeworkDoor")).HomeworkDoor);
const ClassDoor = onDemand(async () => (await import("../student/ClassDoor")).ClassDoor);

export function RoomPage({ room }: { room: RoomAccess }) {
  const { code, token } = room;
  const connection = useMembership(room, { outlook: true });
  const session = sessionOf(connection);

  // A homework is entered by its link, whose room knows who the student is and where their work is.
  useEffect(() => {
    const home = parentCode(code);
    if (home === code) return;
    getRoom({ code: home, token }).then(
      ({ state }) => state.lesson?.pace === "own" && location.replace(pageUrl(roomPath(home) + location.hash)),
      // The connection meets the same trouble, and explains it.
      () => {},
    );
  }, [code]);

  if (!session || isFinal(session.status)) return <Doorstep code={code} status={connection.status} />;
  return <Inside session={session} />;
}

/** The room itself, or one of its breakout rooms. The room's own socket stays open, to hear the call back. */
function Inside({ session }: { session: Session }) {
  const { code, token, state, hosting, you } = session;
  const breakout = state.breakout?.id;
  const [visited, visit] = useVisit(breakout);
  /** Whether this member has had a room of their own since the page opened, and if it has turned out to be gone. */
  const [place, setPlace] = useState<"held" | "gone">();
  const group = breakout && (hosting ? visited : place !== "gone" && you.breakout);
  const { title } = state.settings;
  const match = useMatchShown(code, state);
  const homework = state.lesson?.pace === "own" ? state.lesson : undefined;
  const lost = place === "gone" || (place === "held" && !you.breakout);
  useKeptFocus();
  useNews(session);
  useWakeLock(session.seated || !!group || state.match?.status === "playing");

  useEffect(() => {
    // The list is the browser's, and this tab may be someone else.
    const browsers = hosting || (storedToken(code) ?? token) === token;
    if (browsers && !state.parent) rememberRoom({ code, title, game: state.game, host: hosting });
  }, [code, title, state.game, hosting]);

  useEffect(() => {
    if (you.breakout) setPlace("held");
  }, [you.breakout]);

  const wasOut = useRef(false);
  useEffect(() => {
    if (wasOut.current && !breakout && !homework) toast("Everyone is back in the main room");
    wasOut.current = !!breakout;
  }, [breakout]);

  return (
    <ClassContext.Provider value={session}>
      {owesDetails(session) && !homework ? (
        <SessionContext.Provider value={session}>
          <ClassDoor />
        </SessionContext.Provider>
      ) : group ? (
        <GroupRoom
          key={group}
          code={group}
          token={session.token}
          onLeave={hosting ? () => visit(undefined) : undefined}
          onGone={homework && (hosting ? () => visit(undefined) : () => setPlace("gone"))}
        />
      ) : (
        <SessionContext.Provider value={session}>
          {homework && state.parent ? (
            <Doorstep code={code} status="connecting" />
          ) : homework ? (
            <HomeworkDoor lesson={homework} lost={lost} onBegun={() => setPlace("held")} onTry={visit} />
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

/** Whether the report wants a name or a number that this member has yet to give. */
function owesDetails({ state, hosting, you }: Session): boolean {
  if (!state.report_names || state.parent || hosting) return false;
  return !you.student_name || (!!state.student_numbers && !you.student_number);
}

interface GroupProps extends RoomAccess {
  onLeave?: () => void;
  /** The server no longer has this room. */
  onGone?: () => void;
}

function GroupRoom({ code, token, onLeave, onGone }: GroupProps) {
  const connection = useConnection(code, { token, outlook: true });
  const session = sessionOf(connection);
  const gone = connection.status === "ended" || connection.status === "not_found";
  useNews(session);

  useEffect(() => {
    if (gone) onGone?.();
  }, [gone]);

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
