import { useState } from "preact/hooks";
import type { RoomAccess } from "../net/api";
import type { Report, Student } from "../protocol/report";
import { labelOf } from "../words/poll";
import { keyOf, Part, placeOf } from "./parts";
import { StudentRecord } from "./StudentRecord";

const SIGNS = { right: "✓", solved: "✓", wrong: "✗", tried: "✗", none: "–" };

interface Props {
  room: RoomAccess;
  report: Report;
  students: Student[];
  /** A student has been corrected or removed. */
  onChange: () => Promise<unknown>;
}

/** A row for each student. Personal codes are not in it, since a report may be on the projector. */
export function Students({ room, report, students, onChange }: Props) {
  const { questions, challenges, out_of: outOf } = report;
  const [opened, open] = useState<string>();
  const chosen = students.find(({ id }) => id === opened);
  const numbered = students.some(({ number }) => number);
  const inOrder = [...questions.entries()].sort(([, a], [, b]) => (a.step ?? 0) - (b.step ?? 0) || a.id - b.id);

  const cell = (key: string | number, result: keyof typeof SIGNS, title?: string) => (
    <td key={key} data-result={result} title={title}>
      <span aria-hidden="true">{SIGNS[result]}</span>
      <span class="visually-hidden">{result}</span>
    </td>
  );

  if (students.length === 0) return null;
  return (
    <Part title="Students">
      <p class="muted small report-actions">
        A right answer and a solved challenge are each one mark. Press a name to correct or remove that student, or to
        see their personal code.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="card report-table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Name</th>
              {numbered && <th scope="col">Number</th>}
              <th scope="col">Mark</th>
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
                  <button type="button" onClick={() => open(student.id)}>
                    <bdi>{student.label}</bdi>
                  </button>
                </th>
                {numbered && <td translate={false}>{student.number}</td>}
                <td>
                  {student.unreadable ? <span class="chip warn">Unreadable</span> : `${student.mark} of ${outOf}`}
                </td>
                {inOrder.map(([i, question]) => {
                  const choice = student.answers[i];
                  const result = !choice ? "none" : student.verdicts[i] ? "right" : "wrong";
                  return cell(keyOf(question), result, choice && labelOf(question, choice));
                })}
                {challenges.map(({ step }, i) => cell(step, student.challenges[i] || "none"))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {chosen && <StudentRecord room={room} student={chosen} onChange={onChange} onClose={() => open(undefined)} />}
    </Part>
  );
}
