import { callRoom, type RoomAccess } from "../net/api";
import { downloadText } from "../net/share";
import { QuestionView } from "../poll/QuestionView";
import type { Question, Report, Student } from "../protocol/report";
import { Button } from "../ui/Button";
import { toastError } from "../ui/toast";
import { counted } from "../words";
import { labelOf, letterOf } from "../words/poll";
import { ChallengeCard, effortOf, Figures, keyOf, Part, percent, placeOf } from "./parts";

export function CsvButton({ room }: { room: RoomAccess }) {
  // Reading a reply as text drops the byte-order mark, which a spreadsheet needs.
  const download = async () =>
    downloadText(
      `report-${room.code}.csv`,
      `\ufeff${await (await callRoom(room, "/report?format=csv")).text()}`,
      "text/csv",
    );
  return (
    <Button look="primary" icon="download" onClick={() => download().catch(toastError)}>
      Download CSV
    </Button>
  );
}

export function ClassReport({ report }: { report: Report }) {
  const { questions, challenges, students } = report;
  if (questions.length + challenges.length === 0) {
    return (
      <p class="card muted">
        Nothing yet. A question comes here when its answer is revealed, and a challenge when it is set.
      </p>
    );
  }
  const sum = (field: "votes" | "right") => questions.reduce((total, question) => total + (question[field] ?? 0), 0);
  return (
    <>
      {sum("votes") > 0 && (
        <Figures
          figures={[
            [questions.length, questions.length === 1 ? "question" : "questions"],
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
        <Students report={report} students={students} />
      ) : (
        <p class="muted small">This report has totals only. Names can be asked for only when a room is made.</p>
      )}
    </>
  );
}

function QuestionCard({ question, place }: { question: Question; place: string }) {
  const { votes = 0, right = 0, commonest_wrong: wrong } = question;
  const broken = question.mistakes?.[wrong ?? ""];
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
      <QuestionView poll={question} board={question.board} head={head}>
        {wrong && (
          <p class="small">
            <strong>Commonest wrong answer:</strong> {question.pictures && `${letterOf(question, wrong)}. `}
            {labelOf(question, wrong)}.
            {broken && broken.rule !== question.rule && ` It breaks this rule: ${broken.explanation}`}
          </p>
        )}
      </QuestionView>
    </article>
  );
}

const SIGNS = { right: "✓", solved: "✓", wrong: "✗", tried: "✗", none: "–" };

function Students({ report: { questions, challenges }, students }: { report: Report; students: Student[] }) {
  const cell = (key: string | number, result: keyof typeof SIGNS, title?: string) => (
    <td key={key} data-result={result} title={title}>
      <span aria-hidden="true">{SIGNS[result]}</span>
      <span class="visually-hidden">{result}</span>
    </td>
  );
  const inOrder = [...questions.entries()].sort(([, a], [, b]) => (a.step ?? 0) - (b.step ?? 0) || a.id - b.id);
  return (
    <Part title="Students">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="card report-table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col">Right</th>
              {inOrder.map(([, question]) => (
                <th key={keyOf(question)} scope="col" title={question.question}>
                  {placeOf(question, questions)}
                </th>
              ))}
              {challenges.map(({ step, heading }) => (
                <th key={step} scope="col" title={heading}>
                  Step {step}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {students.map((student) => (
              <tr key={student.id}>
                <th scope="row">
                  <bdi>{student.name}</bdi>
                </th>
                <td>
                  {student.right} of {student.answered}
                </td>
                {inOrder.map(([i, question]) => {
                  const choice = student.answers[i];
                  const result = !choice ? "none" : choice === question.answer ? "right" : "wrong";
                  return cell(keyOf(question), result, choice && labelOf(question, choice));
                })}
                {challenges.map(({ step }, i) => cell(step, student.challenges[i] || "none"))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Part>
  );
}
