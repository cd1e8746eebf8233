import { useCallback, useContext } from "preact/hooks";
import { getLesson } from "../net/api";
import { roomPath } from "../net/routes";
import type { Lesson, Next } from "../protocol/lesson";
import { ClassContext, useSession } from "../session";
import { Button } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { useLoaded } from "../ui/useLoaded";
import { LessonCard } from "./LessonCard";
import { Note } from "./Note";
import { ignoreRepeats, settling, useClicker, whyNotBack } from "./useClicker";

const ACTIONS: Partial<Record<Next, [IconName, string]>> = {
  ask: ["help", "Ask the question"],
  reveal: ["eye", "Reveal the answer"],
  start: ["trophy", "Start the challenge"],
  stop: ["users", "End the challenge"],
  step: ["right", "Next step"],
};

const LOSES_VOTES = "The question is still open, so its votes would be thrown away. Go on without them?";

/** A host's card for a lesson in class: the one button, the note and the list of steps. It also works from a group's room. */
export function LessonControls(shown: { lesson: Lesson }) {
  const here = useSession();
  const session = useContext(ClassContext) ?? here;
  const { code, token, state, presence, send } = session;
  const lesson = state.lesson ?? shown.lesson;
  const outline = useLoaded(useCallback(() => getLesson({ code, token }), [code]));
  const { next = "end", step, activity } = lesson;
  const [icon, usual] = ACTIONS[next] ?? [];
  const label =
    next === "ask" && activity === "steer"
      ? "Let the class steer"
      : next === "reveal" && state.poll?.kind === "move"
        ? "Close the vote"
        : next === "stop" && activity !== "challenge"
          ? "End the breakouts"
          : usual;
  // A second vote begins with no votes, but holds those of the first.
  const holdsVotes = state.poll?.open && state.poll.kind !== "move" && (presence.votes || state.poll.round);
  const go = (to: number) => (!holdsVotes || confirm(LOSES_VOTES)) && send({ type: "lesson_go", step: to });
  useClicker(session);

  return (
    <LessonCard lesson={lesson}>
      {label ? (
        <Button
          look="primary large"
          icon={icon}
          aria-keyshortcuts="PageDown"
          onKeyDown={ignoreRepeats}
          onClick={(event) => settling(event, send({ type: "lesson_next" }))}
        >
          {label}
        </Button>
      ) : (
        <a class="btn primary large" href={roomPath(code, "report")} target="_blank" rel="noopener">
          <Icon name="poll" /> See the report
        </a>
      )}
      {next === "start" && (
        <div class="row small muted">
          Or in groups of
          {[2, 3, 4].map((size) => (
            <Button
              key={size}
              look="small"
              aria-label={`Start in groups of ${size}`}
              onClick={() => send({ type: "lesson_next", size })}
            >
              {size}
            </Button>
          ))}
        </div>
      )}
      <div class="lesson-jump">
        <Button
          look="small"
          icon="left"
          label="Previous step"
          unavailable={whyNotBack(lesson)}
          onClick={() => go(step - 1)}
        />
        <select
          class="input"
          aria-label="Go to step"
          value={step}
          onChange={({ currentTarget: list }) => {
            if (!go(Number(list.value))) list.value = String(step);
          }}
        >
          {Array.from({ length: lesson.steps }, (_, index) => (
            <option key={index} value={index + 1}>
              {index + 1}. {outline?.steps[index]?.heading}
            </option>
          ))}
        </select>
        <Button look="small" icon="restart" label="Show this step from its start" onClick={() => go(step)} />
      </div>
      <Note html={outline?.steps[step - 1]?.note_html} />
    </LessonCard>
  );
}
