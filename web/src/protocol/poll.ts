// Polls and reports on the wire, as docs/protocol.md describes them.
import type { Board, Piece } from "./index";

/** A position, or a block of it. Pieces keep the whole board's numbers. */
export interface Picture {
  top: number;
  left: number;
  rows: string[];
  /** Each cell's own text, if a program printed it. */
  cells?: string[][];
  pieces: Record<string, Piece>;
  status: Board["status"];
  flags?: Record<string, boolean>;
  caption?: string;
}

export type Tally = Record<string, number>;

export interface Poll {
  id: number;
  kind: "move" | "predict" | "where" | "choice";
  choices: string[];
  open: boolean;
  step?: number;
  question?: string;
  command?: string;
  labels?: Record<string, string>;
  /** An ordinary question's choices, and once it is closed the reasons for them, as the server drew them. */
  labels_html?: Record<string, string>;
  reasons_html?: Record<string, string>;
  pictures?: Record<string, Picture>;
  /** The piece that a where poll follows, as it stood before the command. */
  mark?: Piece & { id: string };
  seconds?: number;
  repeat?: boolean;
  /** Unix milliseconds on the server's clock. */
  deadline?: number;
  /** 2 once the class has been asked to vote again. */
  round?: number;
  tally?: Tally;
  first_tally?: Tally;
  answer?: string;
  rule?: string;
  explanation?: string;
  /** The rule that each wrong picture breaks. */
  mistakes?: Record<string, { rule: string; explanation: string }>;
  played?: string;
  unplayed?: "no_votes" | "tie" | "refused";
  /** The game's words for the refusal. */
  reason?: string;
  /** It has stopped repeating, after three rounds without a vote. */
  deserted?: boolean;
  /** The room has moved on since the result. */
  stale?: boolean;
}

export type PollRequest =
  | {
      type: "poll_open";
      kind: Exclude<Poll["kind"], "choice">;
      command?: string;
      pictures?: boolean;
      piece?: string;
      seconds?: number;
      repeat?: boolean;
    }
  | { type: "poll_close" | "poll_again"; poll?: number }
  | { type: "vote"; choice: string; poll: number };

/** Whether a poll holds the board, as a repeating one does between its rounds too. */
export const isRunning = (poll?: Poll) => !!poll && (poll.open || !!poll.repeat);
