import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Voter } from "../poll/PollChoices";
import { QuestionView } from "../poll/QuestionView";
import type { Question, Report } from "../protocol/report";
import { Button } from "../ui/Button";
import { ChallengeCard, Figures, keyOf, Part, placeOf, StepText } from "./parts";

/** One student's answers, with those that they missed put to them again. */
export function OwnAnswers({ report: { questions, challenges } }: { report: Report }) {
  const right = questions.filter(({ was_right }) => was_right);
  const missed = questions.filter(({ was_right }) => !was_right);
  const card = (question: Question) => (
    <OwnAnswer key={keyOf(question)} question={question} place={placeOf(question, questions)} />
  );
  return (
    <>
      {questions.length + challenges.length === 0 && (
        <p class="card muted">Nothing yet. A question comes here once its answer has been revealed.</p>
      )}
      {questions.length > 0 && (
        <Figures
          figures={[
            [`${right.length} of ${questions.length}`, "right"],
            [missed.length, "to try again"],
          ]}
        />
      )}
      {missed.length > 0 && (
        <Part title="Try these again">
          <p class="muted">This is practice, for you alone. It changes nothing in the teacher's report.</p>
          {missed.map(card)}
        </Part>
      )}
      {right.length > 0 && <Part title="You had these right">{right.map(card)}</Part>}
      {challenges.length > 0 && (
        <Part title="Challenges">
          {challenges.map((challenge) => (
            <ChallengeCard key={challenge.step} challenge={challenge}>
              <span class={challenge.yours === "solved" ? "chip good" : "chip warn"}>
                {challenge.yours === "solved" ? "Solved" : "Not solved"}
              </span>
            </ChallengeCard>
          ))}
        </Part>
      )}
    </>
  );
}

function OwnAnswer({ question, place }: { question: Question; place: string }) {
  const { yours, was_right: hadItRight = false } = question;
  const recorded = { vote: yours, right: hadItRight };
  /** The choice on show with the answer. There is none while the question is being put again. */
  const [shown, show] = useState<Voter | undefined>(hadItRight ? recorded : undefined);
  const card = useRef<HTMLElement>(null);
  const used = useRef(false);

  // The control that was pressed is gone, and would take the keyboard's place with it.
  useLayoutEffect(() => {
    if (used.current) card.current?.focus({ preventScroll: true });
    used.current = true;
  }, [shown]);

  const head = (
    <>
      <span class="eyebrow">{place}</span>
      {!hadItRight && <span class="chip warn">{yours ? "Missed" : "Not answered"}</span>}
    </>
  );
  return (
    <article ref={card} class="card" tabIndex={-1}>
      <QuestionView
        poll={shown ? question : { ...question, open: true, answer: undefined }}
        board={question.board}
        head={head}
        about={<StepText question={question} />}
        {...shown}
        onVote={(vote) => show({ vote, practice: true })}
      >
        {!hadItRight && (
          <p class="small">
            <Button look="small" onClick={() => show(shown ? undefined : recorded)}>
              {shown ? "Try again" : yours ? "Show what I chose, and the answer" : "Show the answer"}
            </Button>
          </p>
        )}
      </QuestionView>
    </article>
  );
}
