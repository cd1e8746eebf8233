import type { ComponentChildren } from "preact";
import type { Challenge, Lesson } from "../protocol/lesson";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Prose, Words } from "../ui/Prose";
import { counted } from "../words";
import { taskOf } from "./words";
import "./LessonCard.css";

interface Props {
  lesson: Lesson;
  /** Puts the text behind its heading, to leave a small screen to the question. */
  folded?: boolean;
  /** Goes under the heading. */
  children?: ComponentChildren;
}

/** The step on show, as everyone sees it. */
export function LessonCard({ lesson, folded, children }: Props) {
  const { challenge } = useSession().state;
  const { step, steps, heading, heading_html, html, activity, limits, next } = lesson;
  const head = (
    <div class="lesson-head" aria-live="polite" aria-atomic="true">
      <p class="eyebrow">
        Step {step} of {steps}
      </p>
      {heading && (
        <h2 dir="auto">
          <Words html={heading_html} />
        </h2>
      )}
    </div>
  );
  return (
    <section
      class="card lesson-card"
      aria-label="Lesson"
      data-challenge={!!challenge}
      style={{ "--done": step / steps }}
    >
      {folded && html ? (
        <details>
          <summary>
            {head} <Icon name="more" />
          </summary>
          <Prose html={html} />
        </details>
      ) : (
        <>
          {head}
          {children}
          <Prose html={html} />
        </>
      )}
      {challenge ? (
        <Attempt lesson={lesson} challenge={challenge} />
      ) : (
        activity === "challenge" && (
          <p class="notice info lesson-task">
            <Icon name="trophy" />
            {next === "step" || next === "end"
              ? "The challenge is over."
              : next === "start"
                ? `Coming up: ${taskOf(limits)}`
                : taskOf(limits)}
          </p>
        )
      )}
    </section>
  );
}

/** The task, what is left of its limits, and the way to try again. */
function Attempt({ lesson: { limits = {} }, challenge }: { lesson: Lesson; challenge: Challenge }) {
  const { state, seated, hosting, send } = useSession();
  const playing = state.status === "playing";
  const outOfMoves = playing && challenge.moves === limits.moves;
  const left = [
    limits.edits && counted(limits.edits - challenge.edits, "edit"),
    limits.moves && counted(limits.moves - challenge.moves, "move"),
  ].filter(Boolean);

  return (
    <div class={`notice lesson-task ${challenge.solved ? "good" : outOfMoves ? "warn" : "info"}`}>
      <Icon name={challenge.solved ? "check" : "trophy"} />
      <p>
        <span role="status">
          {challenge.solved ? "Solved, and saved." : outOfMoves ? "No moves left." : taskOf(limits)}
        </span>
        {playing && left.length > 0 && <span class="lesson-left">{left.join(" and ")} left</span>}
      </p>
      {playing && state.parent?.open && (seated || hosting) && (
        <Button
          look="small"
          icon="restart"
          label="Start again"
          unavailable={!state.can_undo && "This is the start."}
          onClick={() => send({ type: "restart" })}
        >
          {outOfMoves && "Start again"}
        </Button>
      )}
    </div>
  );
}
