import type { ComponentChildren } from "preact";
import type { Poll } from "../protocol/poll";
import { questionOf, verdictOf } from "../words/poll";
import { PollChoices, type Voter } from "./PollChoices";
import "./PollCard.css";
import "./PollView.css";

interface Props extends Voter {
  poll: Poll;
  game: string;
  /** Goes above the question. */
  head?: ComponentChildren;
  /** Goes above the choices, where a phone shows it however many they are, and it covers none of them. */
  actions?: ComponentChildren;
  /** An ordinary question is asked in its step's text. Where that is not on the page already, this has it. */
  about?: ComponentChildren;
  /** Goes under the verdict, and stays while the poll is open and after. */
  note?: string;
  /** Goes between the question and the choices. */
  prompt?: string;
  children?: ComponentChildren;
}

/** A question with its choices, and once it is closed its verdict and its rule. It needs no room. */
export function PollView({ head, actions, about, note, prompt, children, ...props }: Props) {
  const { poll, game, vote, right, practice } = props;
  const verdict = !poll.open && (poll.tally || vote) && verdictOf(poll, game, vote, { right, practice });
  const broken = poll.mistakes?.[vote ?? ""];
  return (
    <>
      <div class="poll-head">
        <Question poll={poll} game={game} />
        {head}
      </div>
      {actions}
      {about}
      <div role="status">{verdict && <p class={`notice poll-verdict ${verdict.tone}`}>{verdict.text}</p>}</div>
      <div aria-live="polite">
        {note && <p class="notice info poll-note">{note}</p>}
        {prompt && <p class="poll-prompt">{prompt}</p>}
        {!poll.open && poll.kind !== "move" && poll.kind !== "choice" && poll.explanation && (
          <p class="poll-rule">
            <strong>The rule:</strong> {poll.explanation}
          </p>
        )}
      </div>
      <PollChoices {...props} />
      {!poll.open && broken?.rule && broken.rule !== poll.rule && (
        <p class="poll-rule">
          <strong>The rule that your choice breaks:</strong> {broken.explanation}
        </p>
      )}
      {children}
    </>
  );
}

/** The classes of the element around a PollView. */
export function pollClass({ kind, pictures }: Poll): string {
  const rows = Object.values(pictures ?? {})[0]?.rows;
  if (!rows) return `poll ${kind}`;
  return `poll ${kind} pictured${rows.length * 2.5 > (rows[0]?.length ?? 0) ? " tall" : ""}`;
}

/** A command in the question is set as code, where its spaces show. */
function Question({ poll, game }: { poll: Poll; game: string }) {
  const [before, after] = questionOf(poll, game).split(`“${poll.command}”`);
  const [verb = ""] = poll.command?.split(" ") ?? [];
  return (
    <h2 class={poll.kind === "choice" ? "visually-hidden" : undefined}>
      {before}
      {after !== undefined && (
        <code translate={false}>
          <span>{verb}</span>
          {poll.command?.slice(verb.length)}
        </code>
      )}
      {after}
    </h2>
  );
}
