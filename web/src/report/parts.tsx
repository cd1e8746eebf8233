import type { ComponentChildren } from "preact";
import type { Challenge, Question } from "../protocol/report";
import { Prose } from "../ui/Prose";
import { counted } from "../words";

export const percent = (part: number, whole: number) => `${Math.round((100 * part) / Math.max(1, whole))}%`;

/** A few large figures, each over what it counts. */
export function Figures({ figures }: { figures: [string | number, string][] }) {
  return (
    <ul class="plain-list report-figures">
      {figures.map(([figure, label]) => (
        <li key={label} class="card">
          <strong>{figure}</strong> <span class="muted">{label}</span>
        </li>
      ))}
    </ul>
  );
}

export function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** The words that an ordinary question was asked in. Any other has its board instead. */
export function StepText({ question: { kind, heading, step_html } }: { question: Question }) {
  if (kind !== "choice") return null;
  return (
    <div class="report-step">
      <h3 dir="auto">{heading}</h3>
      <Prose html={step_html} />
    </div>
  );
}

/** A question's place in the lesson, or else in the order of asking. */
export const placeOf = (question: Question, all: Question[]) =>
  question.step
    ? `Step ${question.step}`
    : `Question ${all.filter(({ id, step }) => !step && id <= question.id).length}`;

export const keyOf = ({ id, step }: Question) => `${step} ${id}`;

export function effortOf({ edits, moves }: Challenge["limits"]): string {
  return [edits !== undefined && counted(edits, "edit"), moves !== undefined && counted(moves, "move")]
    .filter(Boolean)
    .join(", ");
}

export function ChallengeCard({ challenge, children }: { challenge: Challenge; children: ComponentChildren }) {
  const limits = effortOf(challenge.limits);
  return (
    <div class="card report-challenge">
      <div>
        <p class="eyebrow">
          Step {challenge.step}
          {limits && ` · within ${limits}`}
        </p>
        <h3>
          <bdi>{challenge.heading}</bdi>
        </h3>
      </div>
      {children}
    </div>
  );
}
