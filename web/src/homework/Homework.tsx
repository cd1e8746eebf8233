import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LessonCard } from "../lesson/LessonCard";
import { ignoreRepeats, settling } from "../lesson/useClicker";
import { holdsCode } from "../lesson/words";
import { roomPath } from "../net/routes";
import { Announcer } from "../parts/Announcer";
import { Header, LinkStatus } from "../parts/RoomHeader";
import { RulesDialog } from "../parts/RulesDialog";
import { LiveGame } from "../play/LiveGame";
import type { Lesson } from "../protocol/lesson";
import { parentCode, useSession } from "../session";
import { StudentBar } from "../student/StudentBar";
import { Review } from "../timeline/Review";
import { useReview } from "../timeline/useReview";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { placeOf, showFromTo, showTask } from "../ui/scroll";

/** A student's own way through a lesson. A host who is trying it out can leave. */
export function Homework({ lesson, onLeave }: { lesson: Lesson; onLeave?: () => void }) {
  const { code, state, you, send } = useSession();
  const [rules, showRules] = useState(false);
  const { step, next } = lesson;
  const skipping = state.challenge && !state.challenge.solved;
  const [reviewFrom, review] = useReview();
  useLayoutEffect(() => {
    review(undefined);
    scrollTo(0, 0);
    if (state.challenge) showTask(".room-controls");
    else if (state.poll?.open) showTask(".poll-choices");
  }, [step, state.poll?.id]);

  const answered = state.poll?.open === false;
  // The verdict needs the student's own vote, which comes in a message of its own.
  const judged = answered && !!you.vote;
  const asked = useRef<number>(undefined);
  useLayoutEffect(() => {
    // On a phone the verdict and the rule would come up under the buttons, or above the screen.
    if (judged && asked.current === step) {
      showFromTo(".poll-verdict", ".poll-rule, .choice .poll-choices", placeOf(".homework-nav")?.top);
    }
    asked.current = judged ? undefined : step;
  }, [judged, step]);

  return (
    <div class="room">
      <Header state={state} detail={<LinkStatus />}>
        {onLeave && <Button onClick={onLeave}>Stop trying it</Button>}
        <Button look="ghost" icon="help" label="Rules" onClick={() => showRules(true)} />
      </Header>
      {onLeave ? (
        <section class="notice info student-bar" aria-label="You">
          You are trying it as a host, so nothing that you do here counts.
        </section>
      ) : (
        <StudentBar />
      )}
      <main class="room-main" data-poll={state.poll?.kind} data-code={holdsCode(state)}>
        <LessonCard lesson={lesson} />
        {reviewFrom === undefined ? (
          <LiveGame key={step} pointing={false} onReplay={() => review(state.began ?? 0)} />
        ) : (
          <Review from={reviewFrom} onLive={() => review(undefined)} />
        )}
        <nav
          class="homework-nav"
          aria-label="Steps"
          data-waiting={next === "answer" || !!skipping || reviewFrom !== undefined}
        >
          <Button
            icon="left"
            label="Previous step"
            unavailable={step === 1 && "This is the first step."}
            onClick={() => send({ type: "lesson_go", step: step - 1 })}
          />
          {next === "end" ? (
            <a class={skipping ? "btn" : "btn primary"} href={roomPath(parentCode(code), "report")}>
              <Icon name="check" /> Finish, and see how you did
            </a>
          ) : (
            <Button
              look={skipping ? "" : "primary"}
              icon={next === "ask" ? "help" : "right"}
              unavailable={next === "answer" && "Answer the question first."}
              heldFor={answered ? step : undefined}
              onKeyDown={ignoreRepeats}
              onClick={(event) => settling(event, send({ type: "lesson_next" }))}
            >
              {next === "ask" ? "Show the question" : skipping ? "Skip this challenge" : "Next step"}
            </Button>
          )}
        </nav>
        <Announcer />
      </main>
      {rules && <RulesDialog board={state} onClose={() => showRules(false)} />}
    </div>
  );
}
