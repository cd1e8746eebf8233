import type { Picture, Poll } from "./poll";

export interface Question extends Poll {
  board: Picture & { game: string };
  /** In a host's report. */
  votes?: number;
  right?: number;
  commonest_wrong?: string;
  /** In a student's own answers. */
  yours?: string;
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
  answered: number;
  right: number;
  /** These follow the report's own lists, with "" for none. */
  answers: string[];
  challenges: Attempt[];
}

export interface Report {
  title: string;
  names: boolean;
  incomplete: boolean;
  questions: Question[];
  challenges: Challenge[];
  students?: Student[];
}
