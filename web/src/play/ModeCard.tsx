import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isEditable } from "../games/catalogue";
import { NameDialog } from "../parts/NameDialog";
import type { RoomState } from "../protocol";
import { useSession } from "../session";
import type { Mode, Modes } from "../session/useMode";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/Icon";
import { counted } from "../words";
import "./ModeCard.css";

function whyNoEditing({ settings, secrets }: RoomState): string {
  if (settings.editing === "off") return "Only hosts edit in this room.";
  return `Editing is by a host's invitation${secrets ? ", since editors see the hidden cells" : ""}.`;
}

/** The choice between playing, editing and watching, around the controls of the one chosen. */
export function ModeCard({ mode, mayEdit, choose, children }: Modes & { children: ComponentChildren }) {
  const { state, seated, hosting, you, me } = useSession();
  const [renaming, setRenaming] = useState(false);
  const queued = you.queue_position !== undefined;
  const editable = isEditable(state.game);
  const edits = editable && mayEdit && !(state.challenge && state.lesson?.limits?.edits === 0);
  // Someone who has a lesson's board to themselves has nobody to watch.
  const editors = Object.values(state.roles ?? {}).filter(({ role }) => role === "editor");
  const watches = state.lesson?.pace !== "own" && !(state.challenge && seated && !hosting && editors.length === 1);

  const pressed = { play: mode === "play" || queued, edit: mode === "edit", watch: mode === "watch" && !queued };
  const waits = queued && mode === "watch" && "You watch while you wait. Leave the line to give up your place.";
  const button = (target: Mode, icon: IconName, label: string) => (
    <Button
      icon={icon}
      aria-pressed={pressed[target]}
      unavailable={target === "watch" && waits}
      onClick={() => choose(target)}
    >
      {label}
    </Button>
  );

  return (
    <section class="card" aria-label="Your controls">
      {(edits || watches || !seated) && (
        <div class="modes">
          {button("play", "gamepad", queued ? "In line" : state.seat && !seated ? "Line up" : "Play")}
          {edits && button("edit", "edit", "Edit")}
          {watches && button("watch", "eye", "Watch")}
        </div>
      )}
      {children}
      {editable && !mayEdit && mode === "watch" && !state.parent && (
        <p class="muted small centred">{whyNoEditing(state)}</p>
      )}
      <p class="me small">
        <span class="muted">You are</span>
        <span class="person">
          <Avatar member={me} />
          <bdi>{me.name}</bdi>
        </span>
        {state.settings.names === "free" && !state.parent && (
          <Button look="ghost small rename" icon="edit" label="Change your name" onClick={() => setRenaming(true)} />
        )}
      </p>
      {renaming && <NameDialog onClose={() => setRenaming(false)} />}
    </section>
  );
}

/** Where someone who is not playing stands towards the seat. */
export function Watching({ mode }: { mode: Mode }) {
  const { state, presence, you, send } = useSession();
  const position = you.queue_position;
  if (position !== undefined) {
    // The seat passes over those who are away.
    const place = position - (you.away_ahead ?? 0);
    return (
      <div class="notice info queue-place">
        <p role="status">
          {place === 1 ? "You are next to play." : `You are number ${place} in line.`}
          {presence.seat_away && " The player is away, and loses the seat after 30 seconds."}
        </p>
        <Button look="small" onClick={() => send({ type: "leave_seat" })}>
          Leave the line
        </Button>
      </div>
    );
  }
  if (mode !== "watch") return null;
  return (
    <p class="muted small centred">
      {state.seat ? (
        <>
          <bdi>{state.seat.name}</bdi>{" "}
          {presence.seat_away
            ? "is away. Line up, and the seat is yours once they have been gone for 30 seconds."
            : "is playing. Line up for a turn."}
        </>
      ) : (
        "The seat is free. Press Play to take it."
      )}
    </p>
  );
}

/** Tells an editor whether their board can still be won. */
export function Outlook() {
  const { outlook, state, boardSeq } = useSession();
  if (state.secrets === "hidden") return null;
  const { winnable, moves, reason } = outlook ?? {};
  const [tone, text] =
    winnable === "yes"
      ? ["good", moves ? `Can be won in ${counted(moves, "move")}` : "Can be won"]
      : winnable === "no"
        ? ["bad", `Cannot be won${reason ? `: ${reason}` : ""}`]
        : ["", outlook ? "Too hard to tell whether it can be won" : "Checking whether it can be won…"];
  // The last answer stays, without its colour, while the next is worked out.
  const current = outlook !== undefined && outlook.seq >= boardSeq;
  return (
    <p class={`notice outlook ${current ? tone : ""}`} role="status" aria-label="Outlook" aria-busy={!current}>
      {text}
    </p>
  );
}
