import type { ComponentChildren } from "preact";
import { moveName } from "../games/moves";
import type { Cell } from "../protocol";
import { isRunning, type Poll } from "../protocol/poll";
import { type Session, useSession } from "../session";
import { Button } from "../ui/Button";
import { useHeldBack } from "../ui/taps";
import { toastError } from "../ui/toast";
import { counted } from "../words";
import { choiceAt, totalOf } from "../words/poll";
import { PollCard } from "./PollCard";

const HELD_MS = 800;

/** A question is for students. A host answers one only while trying a homework, where there is nobody to be counted with. */
export const mayVote = ({ hosting, state }: Session, poll: Poll) =>
  !hosting || poll.kind === "move" || state.lesson?.pace === "own";

/** While no host is here the player may close a poll, but for a lesson's question. */
export const playerMayClose = (poll: Poll) => poll.kind === "move" || !poll.step;

interface Props {
  poll: Poll;
  onDismiss: () => void;
  /** Ways to vote that the poll does not list. */
  children?: ComponentChildren;
}

/** The poll as a member takes part in it. */
export function Ballot({ poll, onDismiss, children }: Props) {
  const session = useSession();
  const { you, hosting, seated, presence, send, state } = session;
  const vote = (choice: string) => send({ type: "vote", choice, poll: poll.id });
  // An answer that cannot be changed must not be given by a tap that was meant for the button before it.
  const final = !!state.parent && !!poll.step;
  const [held] = useHeldBack(final ? HELD_MS : 0, poll.id);

  const running = isRunning(poll);
  // No host and no timer will end it.
  const unattended = presence.hosts_away && (!poll.seconds || poll.repeat);
  // A host closes a lesson's poll with the lesson's one button.
  const closes = hosting ? !poll.step : unattended && seated && playerMayClose(poll);

  function footer() {
    if (poll.open && you.practice) return null;
    // This goes for a host too, who is trying a homework to see what students will.
    if (poll.open && final) return <p class="muted small">Your first answer counts.</p>;
    if (hosting && running) return <HostFooter poll={poll} />;
    if (poll.open) {
      const privacy = state.report_names && poll.kind !== "move" ? "Only hosts see" : "Nobody sees";
      return (
        <p class="muted small">
          {you.vote ? "You can still change your vote." : `${poll.mark ? "" : "Pick one. "}${privacy} what you chose.`}
          {poll.round && !you.vote && " If you do not vote again, your first vote stands."}
          {poll.mark && (
            <span class="visually-hidden"> By keyboard, go to the board, use the arrow keys and press Enter.</span>
          )}
        </p>
      );
    }
    if (poll.repeat || poll.step) return null;
    // It appears where Close was, or a choice.
    return (
      <Button look="small" heldFor={poll.id} onClick={hosting ? () => send({ type: "poll_cancel" }) : onDismiss}>
        {hosting ? "Put the result away" : "Done"}
      </Button>
    );
  }

  return (
    <PollCard
      poll={poll}
      vote={you.vote}
      practice={you.practice}
      earlier={you.counted}
      onVote={mayVote(session, poll) ? vote : undefined}
      held={held}
      actions={running && !final && closes && <CloseButtons poll={poll} />}
    >
      {children && (
        <div class="poll-more">
          {children}
          {poll.open && you.vote && !poll.choices.includes(you.vote) && (
            <p class="chip info" role="status">
              Your vote: {moveName(state.game, you.vote)}
            </p>
          )}
        </div>
      )}
      {hosting && <Stuffing poll={poll} />}
      {running && !final && !hosting && unattended && (
        <p class="muted small">
          No host is here, so{" "}
          {playerMayClose(poll) ? `${seated ? "you" : "the player"} can close this poll` : "the answer waits for one"}.
        </p>
      )}
      {footer()}
    </PollCard>
  );
}

function CloseButtons({ poll }: { poll: Poll }) {
  const { send, hosting } = useSession();
  return (
    <div class="button-row poll-buttons">
      <Button
        look="primary"
        unavailable={!poll.open && "The next round is about to open."}
        heldFor={hosting ? poll.round : "the player"}
        onClick={() => send({ type: "poll_close", poll: poll.id })}
      >
        {poll.kind !== "move" ? "Close and reveal" : poll.repeat ? "Play and stop" : "Close and play"}
      </Button>
      {hosting && <Cancel poll={poll} />}
    </div>
  );
}

function Cancel({ poll }: { poll: Poll }) {
  const { send } = useSession();
  return (
    <Button heldFor={poll.round} onClick={() => send({ type: "poll_cancel" })}>
      Cancel
    </Button>
  );
}

function HostFooter({ poll }: { poll: Poll }) {
  const { send, presence } = useSession();
  const asks = poll.kind !== "move";
  const again = asks && !poll.round;
  return (
    <>
      {(again || poll.step) && (
        <div class="button-row poll-buttons">
          {again && (
            <Button
              icon="users"
              unavailable={!presence.votes && "Nobody has voted yet."}
              onClick={() => send({ type: "poll_again", poll: poll.id })}
            >
              Discuss and vote again
            </Button>
          )}
          {poll.step && <Cancel poll={poll} />}
        </div>
      )}
      {asks && <p class="muted small">Only students answer.</p>}
    </>
  );
}

/** Some vote and then pocket their phones, so a few more votes than people mean nothing. */
const farOutnumber = (votes: number, present: number) => votes >= 2 * present + 10;

/** Tells a host of votes that the people present cannot account for. */
function Stuffing({ poll }: { poll: Poll }) {
  const { presence, state, send } = useSession();
  const votes = poll.open ? (presence.votes ?? 0) : totalOf(poll.tally);
  if (presence.count === 0 || !farOutnumber(votes, presence.count) || state.parent) return null;
  return (
    <div class="notice warn stack poll-warning">
      <p role="alert">
        {counted(votes, "vote")}, but only {counted(presence.count, "person", "people")} here. A program may be joining
        over and over to vote. {state.settings.locked && "The room is locked now, so ask again for a true count."}
      </p>
      {!state.settings.locked && (
        <Button look="small" icon="lock" onClick={() => send({ type: "configure", settings: { locked: true } })}>
          Lock the room
        </Button>
      )}
    </div>
  );
}

/** What choosing a cell of the live board does while a where poll is open. */
export function cellVoter(session: Session): ((cell: Cell) => void) | undefined {
  const {
    state: { poll },
    send,
  } = session;
  if (!poll?.open || !poll.mark || !mayVote(session, poll)) return undefined;
  return (cell) => {
    const choice = choiceAt(cell);
    if (poll.choices.includes(choice)) send({ type: "vote", choice, poll: poll.id });
    else toastError("That is too far away. Pick a cell near the yellow ring.");
  };
}
