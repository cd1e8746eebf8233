import type { ComponentChildren } from "preact";
import type { Poll } from "../protocol";
import { useSession } from "../room/session";
import { counted, DIRECTIONS, isMove } from "../room/words";
import { Icon } from "../ui/Icon";
import { Countdown } from "./Countdown";
import { labelOf, questionOf, totalOf, verdictOf, winnerOf } from "./words";
import "./PollCard.css";

interface Props {
  poll: Poll;
  /** This member's choice. A projector has none to show, and takes no votes. */
  vote?: string;
  onVote?: (choice: string) => void;
  children?: ComponentChildren;
}

/** A poll's ballot, which turns into its bar chart in place when the poll closes. */
export function PollCard({ poll, vote, onVote, children }: Props) {
  const { presence, clockOffset } = useSession();
  // The count comes once a second, so it can lag behind this member's own vote.
  const votes = poll.open ? Math.max(presence.votes ?? 0, vote ? 1 : 0) : totalOf(poll);
  const verdict = poll.open ? undefined : verdictOf(poll, vote);

  return (
    <section class={`card poll ${poll.kind}`} aria-label="Poll">
      <div class="poll-head">
        <Question poll={poll} />
        <span class="eyebrow">{!poll.open ? "Result" : poll.kind === "predict" ? "Predict" : "Class vote"}</span>
        <span class="chip info">{counted(votes, "vote")}</span>
        {poll.open && poll.deadline && poll.seconds && (
          <Countdown endsAt={poll.deadline - clockOffset} seconds={poll.seconds} />
        )}
      </div>
      <div role="status">{verdict && <p class={`notice poll-verdict ${verdict.tone}`}>{verdict.text}</p>}</div>
      <ul class="plain-list poll-choices">
        {poll.choices.map((choice) => (
          <li key={choice}>
            {!poll.open ? (
              <Result poll={poll} choice={choice} mine={choice === vote} />
            ) : onVote ? (
              <button type="button" class="poll-choice" aria-pressed={choice === vote} onClick={() => onVote(choice)}>
                <Label poll={poll} choice={choice} />
              </button>
            ) : (
              <div class="poll-choice">
                <Label poll={poll} choice={choice} />
              </div>
            )}
          </li>
        ))}
      </ul>
      {children}
    </section>
  );
}

/** A command in the question is set as code, where its spaces show. */
function Question({ poll }: { poll: Poll }) {
  const [before, after] = questionOf(poll).split(`“${poll.command}”`);
  return (
    <h2>
      {before}
      {after !== undefined && <code>{poll.command}</code>}
      {after}
    </h2>
  );
}

function Label({ poll, choice, right }: { poll: Poll; choice: string; right?: boolean }) {
  const letter = String.fromCharCode(65 + poll.choices.indexOf(choice));
  const icon = poll.kind === "move" && isMove(choice) ? DIRECTIONS[choice] : right && "check";
  return (
    <>
      <span class="poll-mark" aria-hidden="true">
        {icon ? <Icon name={icon} /> : letter}
      </span>
      <span class="poll-label">{labelOf(poll, choice)}</span>
    </>
  );
}

function Result({ poll, choice, mine }: { poll: Poll; choice: string; mine: boolean }) {
  const votes = poll.tally?.[choice] ?? 0;
  const right = choice === winnerOf(poll);
  return (
    <div class={right ? "poll-choice poll-result right" : "poll-choice poll-result"}>
      <span class="poll-bar" style={{ "--share": votes / Math.max(1, totalOf(poll)) }} />
      <Label poll={poll} choice={choice} right={right} />
      {right && <span class="visually-hidden">{poll.kind === "move" ? "(played)" : "(the right answer)"}</span>}
      {mine && <span class="poll-mine">You</span>}
      <strong class="poll-count">{votes}</strong>
      <span class="visually-hidden">{votes === 1 ? "vote" : "votes"}</span>
    </div>
  );
}
