import type { ComponentChildren } from "preact";
import { LessonCard } from "../lesson/LessonCard";
import { useClicker } from "../lesson/useClicker";
import { asksAboutText, holdsCode } from "../lesson/words";
import { hasMatch, MatchProjector } from "../match";
import type { RoomAccess } from "../net/api";
import { Doorstep } from "../parts/Doorstep";
import { JoinCard } from "../parts/JoinCard";
import { Outcome } from "../parts/Outcome";
import { ProgramTrouble } from "../parts/ProgramTrouble";
import { LinkStatus, useTitle } from "../parts/RoomHeader";
import { Stage } from "../parts/Stage";
import { useHalt } from "../parts/useHalt";
import { PollCard } from "../poll/PollCard";
import { pollOnBoard } from "../poll/PollMarks";
import type { Poll } from "../protocol";
import { SessionContext, sessionOf, useConnection, useSession } from "../session";
import { isFinal } from "../session/status";
import { useMembership } from "../session/useMembership";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Names } from "../ui/Names";
import { needsWidth } from "../ui/Prose";
import { ThemeToggle } from "../ui/ThemeToggle";
import { ToastOutlet } from "../ui/toast";
import { useWakeLock } from "../ui/useWakeLock";
import { counted } from "../words";
import { useFit } from "./useFit";
import "./ProjectorPage.css";

const QUEUE_SHOWN = 3;

/** The room for the whole hall to see. Whoever opens it, it is told no more than a spectator. It sends only a host's clicker. */
export function ProjectorPage({ room }: { room: RoomAccess }) {
  const connection = useMembership(room, { view: "spectator" });
  const session = sessionOf(connection);
  useWakeLock(!!session && !isFinal(session.status));
  if (!session || isFinal(session.status)) return <Doorstep code={room.code} status={connection.status} projected />;
  return (
    <SessionContext.Provider value={session}>
      {hasMatch(session.state) ? <MatchProjector head={<Head />} /> : <Projection />}
    </SessionContext.Provider>
  );
}

function Projection() {
  const session = useSession();
  const { state, status, events, pointer } = session;
  const { poll, breakout, lesson } = state;
  const { halt } = useHalt(session);
  useClicker(session, { arrows: true });
  const live = <Stage board={state} status={status} events={events} pointer={pointer} {...pollOnBoard(poll)} />;
  const asking = !!poll && !poll.stale;
  // A result with its rule leaves space for the way in only if it has the side to itself.
  const crowded = asking && !poll.open && poll.kind !== "move" && !!lesson;
  const over = state.status !== "playing" && !breakout;

  // Code, and the text of an ordinary question, stand above the board and take its space, until something happens on it.
  const boardMatters = state.can_undo || breakout?.spotlight || (asking && !asksAboutText(state));
  const leads = lesson && (holdsCode(state) || lesson.activity === "choice") && !boardMatters;
  const screen = useFit([lesson?.html, lesson?.step, lesson?.next, leads, poll?.id, poll?.open, over, !!breakout]);

  return (
    <main
      ref={screen}
      class="projector"
      data-poll={asking && poll.kind !== "move" ? pollSize(poll) : undefined}
      data-over={over}
      data-text={
        leads ? (Object.values(poll?.labels_html ?? {}).some((html) => needsWidth(html)) ? "half" : "wide") : undefined
      }
    >
      {leads && <LessonCard lesson={lesson} />}
      {breakout?.spotlight && !poll?.open ? (
        <Spotlight key={breakout.spotlight} code={breakout.spotlight} fallback={live} />
      ) : (
        live
      )}
      <div class="projector-side">
        <Head />
        {lesson && !leads && (
          <LessonCard lesson={lesson} folded={poll?.kind === "move" ? asking : poll?.open === false} />
        )}
        {halt && <ProgramTrouble removed={halt === "removed"} projected />}
        {over && <Outcome board={state} />}
        {poll && <PollCard poll={poll} />}
        {breakout && lesson?.pace !== "own" && (
          <section class="card" aria-label="Breakout">
            <h2>{counted(breakout.groups, "group")} at work</h2>
            <p class="muted">Your own board is on your device.</p>
          </section>
        )}
        {!crowded && !(asking && over) && <JoinCard compact={asking || (!!lesson && lesson.step > 1)} />}
        {!asking && !over && !breakout && !lesson && <Seat />}
      </div>
      <ToastOutlet />
    </main>
  );
}

function Head() {
  const { state } = useSession();
  return (
    <div class="projector-head">
      <h1>
        <bdi>{useTitle(state)}</bdi>
      </h1>
      <LinkStatus />
      <ThemeToggle />
      {document.fullscreenEnabled && (
        <Button look="ghost" icon="expand" label="Full screen" onClick={toggleFullScreen} />
      )}
    </div>
  );
}

/** A question with pictures or many sentences needs more of the screen. */
const pollSize = ({ kind, pictures, mark, choices }: Poll) =>
  pictures ? "pictures" : kind === "choice" || (!mark && choices.length > 4) ? "long" : "short";

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A browser that says no leaves the page as it was.
  change.catch(() => {});
}

function Spotlight({ code, fallback }: { code: string; fallback: ComponentChildren }) {
  const { token } = useSession();
  const { room, status } = useConnection(code, { token, view: "spectator" });
  if (!room.state) return fallback;
  const { parent, roles = {}, status: result } = room.state;
  const names = Object.values(roles).flatMap(({ name, role }) => (role === "editor" ? name : []));
  const badge = (
    <span class="chip good spotlight">
      <Icon name={result === "won" ? "trophy" : "users"} />
      <span>
        Group {parent?.group}: <Names of={names} />
      </span>
    </span>
  );
  return <Stage board={room.state} status={status} events={room.events} pointer={room.pointer} badge={badge} />;
}

function Seat() {
  const { state, presence } = useSession();
  const { seat, queue = [], queue_length: inLine = 0 } = state;
  const present = queue.filter(({ id }) => !presence.queue_away?.includes(id));
  const waiting = inLine - (presence.away_in_queue ?? 0);
  const next = present.slice(0, QUEUE_SHOWN).map(({ name }) => name);
  return (
    <section class="card projector-seat" aria-label="Seat">
      {seat ? (
        <p class="person">
          <Avatar member={seat} />
          <bdi>{seat.name}</bdi>
          <span class="muted">{presence.seat_away ? "is away" : "is playing"}</span>
        </p>
      ) : (
        <p>The seat is free.</p>
      )}
      {next.length > 0 ? (
        <p class="muted projector-queue">
          Next: <Names of={next} />
          {waiting > next.length && ` and ${waiting - next.length} more`}
        </p>
      ) : (
        waiting > 0 && <p class="muted projector-queue">{waiting} in line</p>
      )}
    </section>
  );
}
