import { callRoom, type RoomAccess } from "../net/api";
import { downloadText } from "../net/share";
import { QuestionView } from "../poll/QuestionView";
import type { Question, Report } from "../protocol/report";
import { Button } from "../ui/Button";
import { toastError } from "../ui/toast";
import { counted } from "../words";
import { labelOf, letterOf } from "../words/poll";
import { ChallengeCard, effortOf, Figures, keyOf, Part, percent, placeOf, StepText } from "./parts";
import { Students } from "./Students";

/** The whole report as a spreadsheet, and with names the marks for a course's gradebook. */
export function Downloads({ room, names }: { room: RoomAccess; names: boolean }) {
  async function download(format: string, name: string) {
    // Reading a reply as text would drop a byte-order mark, which a spreadsheet needs.
    const file = await (await callRoom(room, `/report?format=${format}`)).blob();
    downloadText(`${name}-${room.code}.csv`, file, "text/csv");
  }
  return (
    <>
      <Button look="primary" icon="download" onClick={() => download("csv", "report").catch(toastError)}>
        Download CSV
      </Button>
      {names && (
        <Button icon="download" onClick={() => download("gradebook", "gradebook").catch(toastError)}>
          Gradebook for Canvas or Moodle
        </Button>
      )}
    </>
  );
}

interface Props {
  room: RoomAccess;
  report: Report;
  onChange: () => Promise<unknown>;
}

export function ClassReport({ room, report, onChange }: Props) {
  const { questions, challenges, students, student_count: count = 0 } = report;
  const sum = (field: "votes" | "right") => questions.reduce((total, question) => total + (question[field] ?? 0), 0);
  return (
    <>
      {questions.length + challenges.length === 0 && (
        <p class="card muted">
          Nothing yet. A question comes here when its answer is revealed, and a challenge when it is set.
        </p>
      )}
      {sum("votes") > 0 && (
        <Figures
          figures={[
            [count.toLocaleString("en"), count === 1 ? "student" : "students"],
            [sum("votes").toLocaleString("en"), sum("votes") === 1 ? "answer" : "answers"],
            [percent(sum("right"), sum("votes")), "right"],
          ]}
        />
      )}
      {questions.length > 0 && (
        <Part title="Questions, worst first">
          {questions.map((question) => (
            <QuestionCard key={keyOf(question)} question={question} place={placeOf(question, questions)} />
          ))}
        </Part>
      )}
      {challenges.length > 0 && (
        <Part title="Challenges">
          {challenges.map((challenge) => (
            <ChallengeCard key={challenge.step} challenge={challenge}>
              <p>
                <strong>
                  {challenge.solved} of {counted(challenge.students ?? 0, "student")}
                </strong>{" "}
                solved it.
                {challenge.best && ` Best: ${effortOf({ edits: 0, moves: 0, ...challenge.best })}.`}
              </p>
            </ChallengeCard>
          ))}
        </Part>
      )}
      {students ? (
        <Students room={room} report={report} students={students} onChange={onChange} />
      ) : (
        <p class="muted small">This report has totals only. Names can be asked for only when a room is made.</p>
      )}
    </>
  );
}

function QuestionCard({ question, place }: { question: Question; place: string }) {
  const { votes = 0, right = 0, commonest_wrong: wrong } = question;
  const broken = question.mistakes?.[wrong ?? ""];
  const lettered = question.pictures || question.kind === "choice";
  const tone = votes === 0 ? "" : right < votes * 0.5 ? "bad" : right < votes * 0.8 ? "warn" : "good";
  const head = (
    <>
      <span class="eyebrow">{place}</span>
      {question.rule && <code class="small">{question.rule}</code>}
      <span class={`chip ${tone}`}>{votes > 0 ? `${percent(right, votes)} right` : "No votes"}</span>
    </>
  );
  return (
    <article class="card">
      <QuestionView poll={question} board={question.board} head={head} about={<StepText question={question} />}>
        {wrong && (
          <p class="small">
            <strong>Commonest wrong answer:</strong> {lettered && `${letterOf(question, wrong)}. `}
            {question.kind !== "choice" && `${labelOf(question, wrong)}.`}
            {broken?.rule && broken.rule !== question.rule && ` It breaks this rule: ${broken.explanation}`}
          </p>
        )}
      </QuestionView>
    </article>
  );
}
