// A lesson's shapes on the wire, as docs/protocol.md describes them.
import type { Board, Poll, Winnable } from "./index";

export type Activity = "predict" | "where" | "steer" | "challenge" | "choice";

/** What lesson_next would do. It is refused at "answer" and at "end". */
export type Next = "ask" | "reveal" | "start" | "stop" | "step" | "answer" | "end";

export interface Limits {
  edits?: number;
  moves?: number;
}

export interface Step {
  heading: string;
  /** The heading and the text as the server drew them. */
  heading_html: string;
  html: string;
  activity?: Activity;
  limits?: Limits;
}

/** The step on show. */
export interface Lesson extends Step {
  title: string;
  pace: "class" | "own";
  step: number;
  steps: number;
  next?: Next;
  /** The furthest step of a student's homework. */
  reached?: number;
}

/** What the attempt at a challenge has used, and whether any attempt has succeeded. */
export interface Challenge {
  edits: number;
  moves: number;
  solved: boolean;
}

export type LessonRequest = { type: "lesson_next"; size?: number } | { type: "lesson_go"; step: number };

export interface NewLesson {
  lesson: string;
  pace: Lesson["pace"];
}

export interface NotedStep extends Step {
  note_html?: string;
}

export interface PreviewStep extends NotedStep {
  line: number;
  seconds?: number;
  /** Absent if the step's board has a mistake. */
  state?: Board;
  poll?: Poll;
  /** Whether a challenge's board can be won as it stands. */
  unedited?: { winnable: Winnable; moves?: number };
}

export interface Mistake {
  line: number;
  column?: number;
  message: string;
}

export interface Preview {
  title: string;
  steps: PreviewStep[];
  mistakes: Mistake[];
}
