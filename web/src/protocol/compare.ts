/** What one of the two programs prints at a step. */
export interface Side {
  board?: string[];
  /** Takes the place of `board` in a lecturer's own game: each cell's text, row by row. */
  cells?: string[][];
  text?: string;
}

export interface Step {
  /** Counts commands from 1; the start is 0. A lost life has two steps with one number. */
  number: number;
  command: string;
  expected: Side;
  got: Side;
  /** What lies under the pieces. */
  ground?: string[];
}

/** The steps up to the first difference, which is in the last of them. */
export interface Comparison {
  steps: Step[];
  difference?: { rule: { id: string; statement: string; stage: number; open?: boolean }; message: string };
  /** The title of the built-in level that the output starts from, if no level was given. */
  level?: string;
}

export interface Paste {
  game: string;
  input: string;
  output: string;
  /** The level that the program plays, if that is not the assignment's. */
  level?: string;
}
