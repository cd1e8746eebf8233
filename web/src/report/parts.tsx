import type { ComponentChildren } from "preact";
import type { Challenge, Question } from "../protocol/report";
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
