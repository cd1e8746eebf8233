import type { ComponentChildren } from "preact";
import type { Poll } from "../protocol/poll";
import { useSession } from "../session";
import { counted } from "../words";
import { labelOf, practiceNote, summaryOf, totalOf } from "../words/poll";
import { Countdown } from "./Countdown";
import type { Voter } from "./PollChoices";
import { PollView, pollClass } from "./PollView";

interface Props extends Voter {
  poll: Poll;
  /** A closed poll is told in a line, to leave room for what matters now. */
  brief?: boolean;
  /** What the report has for a member to whom this is practice. */
  earlier?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

const TITLES = { move: "Class vote", predict: "Predict", where: "Predict", choice: "Question" };

/** The room's poll as it stands. */
export function PollCard(props: Props) {
  const { poll, vote, practice, earlier, onVote, held, brief = poll.stale, actions, children } = props;
  const { presence, state } = useSession();
  // Someone who answers on a board of their own has nobody to be counted with.
  const alone = !!state.parent && !!poll.step;
  // The count comes once a second, so it can lag behind this member's own vote.
  const votes = poll.open ? Math.max(presence.votes ?? 0, vote ? 1 : 0) : totalOf(poll.tally);
  const title = poll.round ? "Second vote" : TITLES[poll.kind];
  const head = (
    <>
      <span class="eyebrow" aria-live="polite">
        {!poll.open ? "Result" : practice ? "Practice" : vote ? "Your vote is in" : title}
      </span>
      {!alone && <span class="chip info">{counted(votes, "vote")}</span>}
      {poll.open && poll.deadline && poll.seconds && <Countdown deadline={poll.deadline} seconds={poll.seconds} />}
    </>
  );
  const shown = alone ? { ...poll, tally: undefined } : poll;

  return (
    <section class={`card ${pollClass(poll)}`} aria-label="Poll">
      {brief && !poll.open ? (
        <p class="poll-summary muted">{summaryOf(poll, state.game)}.</p>
      ) : (
        <PollView
          poll={shown}
          game={state.game}
          vote={vote}
          practice={practice}
          note={practice ? practiceNote(poll, earlier) : undefined}
          onVote={onVote}
          held={held}
          head={head}
          actions={actions}
          prompt={promptOf(poll, vote, !!onVote)}
        >
          {children}
        </PollView>
      )}
    </section>
  );
}

/** What to do now, where the choices do not say it. */
function promptOf(poll: Poll, vote: string | undefined, votes: boolean): string | undefined {
  if (!poll.open) return undefined;
  if (poll.mark && vote) return `Your answer: ${labelOf(poll, vote).toLowerCase()}.`;
  const discuss = poll.round && !vote ? "Talk it over with a neighbour, then vote again. " : "";
  if (!poll.mark) return discuss;
  const how = votes ? "Tap where it ends up, on the board." : "Students tap where it ends up, on their own screens.";
  return `${discuss}It has a yellow ring. ${how}`;
}
