// A lecturer's own program on the wire, as docs/protocol.md describes it.

/** A piece of a command. The pieces are joined with nothing between them. */
export type Part =
  | { kind: "literal"; text: string }
  | { kind: "row" | "col" | "range"; min: number; max: number }
  | { kind: "choice"; choices: string[] };

export interface ProgramCommand {
  name: string;
  kind: "move" | "edit" | "setup";
  /** As game.toml has it, such as "w {row} {col}". */
  text: string;
  rule?: string;
  parts: Part[];
}

/** What one line of a cell's text stands for. */
export interface ProgramCell {
  text: string;
  name: string;
  look?: string;
  glyph: string;
  player?: boolean;
}

export interface ProgramInfo {
  commands: ProgramCommand[];
  cells: ProgramCell[];
  secret_setup?: boolean;
  /** What its commands call the top row and the left column, if not 0. */
  first?: number;
}

/** What a board holds besides, if a program printed it. */
export interface Screen {
  /** Each cell's own text, keyed by row number. A cell's lines are joined by \n, and one that is "" is not shown yet. */
  cells?: Record<string, string[]>;
  /** What else the latest command printed. */
  messages?: string[];
  /** All that it printed, keyed by line number. */
  output?: Record<string, string>;
  /** The program exited without a win or a loss, though the status is "lost". */
  ended?: boolean;
}
