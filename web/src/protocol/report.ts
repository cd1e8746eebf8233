import type { Picture, Poll } from "./poll";

export interface Question extends Poll {
  board?: Picture & { game: string };
  /** An ordinary question has its step's words in place of a board. */
  heading?: string;
  step_html?: string;
  /** In a host's report. */
  votes?: number;
  right?: number;
  commonest_wrong?: string;
  /** In a student's own answers. */
  yours?: string;
  was_right?: boolean;
}

export type Attempt = "solved" | "tried" | "";

export interface Challenge {
  step: number;
  heading: string;
  limits: { edits?: number; moves?: number };
  /** In a host's report. */
  students?: number;
  solved?: number;
  best?: { edits?: number; moves?: number };
  /** In a student's own answers. */
  yours?: Attempt;
}

export interface Student {
  id: string;
  name: string;
  /** The name, with whatever tells it from a namesake's. */
  label: string;
  number?: string;
  personal_code?: string;
  mark: number;
  /** Some of their work could not be read, so they may have earned more. */
  unreadable?: boolean;
  /** These follow the report's own lists, with "" for none. */
  answers: string[];
  verdicts: boolean[];
  challenges: Attempt[];
}

export interface Report {
  title: string;
  names: boolean;
  incomplete: boolean;
  /** With no room, it is the class's own early questions that are missing. */
  unreadable?: { room?: string; students?: string[]; reason: string }[];
  questions: Question[];
  challenges: Challenge[];
  /** In a host's report. */
  student_count?: number;
  out_of?: number;
  students?: Student[];
}
