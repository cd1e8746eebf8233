import type { ComponentChildren } from "preact";
import { PollCard } from "../poll/PollCard";
import { Doorstep } from "../room/Doorstep";
import { Outcome } from "../room/Outcome";
import { LinkStatus, useTitle } from "../room/RoomHeader";
import { Stage } from "../room/Stage";
import { SessionContext, sessionOf, useConnection, useSession } from "../room/session";
import { isFinal } from "../room/status";
import { useMembership } from "../room/useMembership";
import { counted } from "../room/words";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { ThemeToggle } from "../ui/ThemeToggle";
import { JoinCard } from "./JoinCard";
import "./ProjectorPage.css";

const QUEUE_SHOWN = 3;

/** The room for the whole hall to see. Whoever opens it, it is told no more than a spectator, and sends nothing. */
export function ProjectorPage({ code }: { code: string }) {
  const connection = useMembership(code, { view: "spectator" });
  const session = sessionOf(connection);
  if (!session || isFinal(session.status)) return <Doorstep code={code} status={connection.status} />;
  return (
    <SessionContext.Provider value={session}>
      <Projection />
    </SessionContext.Provider>
  );
}

function Projection() {
  const { state, status, events, recent, pointer } = useSession();
  const { poll, breakout } = state;
  const command = poll?.open ? poll.command : undefined;
  const live = <Stage board={state} status={status} events={events} pointer={pointer} command={command} />;
  const over = state.status !== "playing" && !breakout;

  return (
    <main class="projector">
      {breakout?.spotlight ? <Spotlight key={breakout.spotlight} code={breakout.spotlight} fallback={live} /> : live}
      <div class="projector-side">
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
        {poll && <PollCard poll={poll} />}
        {over && <Outcome board={state} events={recent} />}
        {breakout && (
          <section class="card" aria-label="Breakout">
            <h2>{counted(breakout.groups, "group")} at work</h2>
            <p class="muted">Your own board is on your device.</p>
          </section>
        )}
        {!(poll && over) && <JoinCard compact={!!poll} />}
        {!poll && !over && !breakout && <Seat />}
      </div>
    </main>
  );
}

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
        Group {parent?.group}: <bdi>{names.join(", ")}</bdi>
      </span>
    </span>
  );
  return <Stage board={room.state} status={status} events={room.events} pointer={room.pointer} badge={badge} />;
}

function Seat() {
  const { state, presence } = useSession();
  const { seat, queue = [], queue_length: waiting = 0 } = state;
  const next = queue.slice(0, QUEUE_SHOWN).map(({ name }) => name);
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
      {waiting > 0 && (
        <p class="muted projector-queue">
          Next: <bdi>{next.join(", ")}</bdi>
          {waiting > next.length && ` and ${waiting - next.length} more`}
        </p>
      )}
    </section>
  );
}
