import { useMemo } from "preact/hooks";
import { boardAspect, MiniBoard } from "../board";
import { Note } from "../lesson/Note";
import { taskOf } from "../lesson/words";
import { QuestionView } from "../poll/QuestionView";
import type { PreviewStep } from "../protocol/lesson";
import { Button } from "../ui/Button";
import { needsWidth, Prose, Words } from "../ui/Prose";
import { counted } from "../words";

interface Props {
  step: PreviewStep;
  number: number;
  /** The caret is in its text. */
  current: boolean;
  onLine: (line: number) => void;
}

export function StepPreview({ step, number, current, onLine }: Props) {
  // Every key that is typed comes through here, so a step that has only moved is not drawn again.
  const shown = useMemo(() => JSON.stringify({ ...step, line: 0 }), [step]);
  const content = useMemo(() => <Content step={step} number={number} />, [shown, number]);
  return (
    <li class="card step-preview" aria-label={`Step ${number}`} aria-current={current ? "step" : undefined}>
      <div class="step-preview-head">
        <span class="step-number">{number}</span>
        <h2 dir="auto">
          <Words html={step.heading_html} />
        </h2>
        <Button look="ghost small" icon="edit" label={`Edit step ${number}`} onClick={() => onLine(step.line)} />
      </div>
      {content}
    </li>
  );
}

function Content({ step, number }: { step: PreviewStep; number: number }) {
  const { state, poll, activity, seconds } = step;
  return (
    <>
      {state && !poll && (
        <div class="step-preview-board" style={{ aspectRatio: `${boardAspect(state)}` }}>
          <MiniBoard board={state} label={`The board of step ${number}`} />
        </div>
      )}
      <div class="stack step-preview-words" data-wide={!state || !!poll || needsWidth(step.html)}>
        <Prose html={step.html} />
        {activity === "steer" && (
          <p class="notice info">
            The class votes on {seconds ? `each move, for ${counted(seconds, "second")}` : "one move"}.
          </p>
        )}
        {activity === "challenge" && <Task step={step} />}
        <Note html={step.note_html} />
      </div>
      {state && poll && (
        <div class="step-preview-question">
          <QuestionView poll={poll} board={poll.kind === "choice" ? undefined : state} />
        </div>
      )}
    </>
  );
}

/** A challenge, and what the solver knows of it. The solver makes no edits. */
function Task({ step: { limits = {}, unedited } }: { step: PreviewStep }) {
  const { winnable, moves = 0 } = unedited ?? {};
  const stuck = limits.edits === 0 && (winnable === "no" || moves > (limits.moves ?? moves));
  return (
    <p class={`notice ${stuck ? "bad" : "info"}`}>
      <strong>{taskOf(limits)}</strong>{" "}
      {winnable === "yes" && `With no edit, the solver wins in ${counted(moves, "move")}.`}
      {winnable === "no" && "With no edit, it cannot be won."}
    </p>
  );
}
