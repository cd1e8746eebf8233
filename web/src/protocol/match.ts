// A match on the wire, as docs/protocol.md describes it.
import type { Member } from "./index";

export type Skill = "easy" | "hard";

/** A walk over the board, each cell as its row and column. Where one does not touch the next, a life was lost. */
export type Path = [number, number][];

/** What became of a builder's turn. A pass has no cell. */
export interface Built {
  by: string;
  row?: number;
  col?: number;
  added: number;
  points: number;
}

export interface RoundResult {
  runner: string;
  outcome: "won" | "lost" | "trapped" | "wandered" | "forfeited";
  points: Record<string, number>;
}

export interface Match {
  id: number;
  status: "playing" | "over";
  contestants: Member[];
  computer?: Skill;
  round: number;
  rounds: number;
  runner: string;
  scores: Record<string, number>;
  results: RoundResult[];
  stopped?: boolean;
  moves: number;
  wasted: number;
  lives_lost: number;
  builds: Built[];
  // The rest are absent once it is over.
  phase?: "run" | "build" | "between";
  turn?: string;
  /** Unix milliseconds on the server's clock. */
  deadline?: number;
  seconds?: number;
  par?: number;
  /** What the runner would score by winning with no more mistakes. */
  worth?: number;
  /** Who has the next edit, and after how many more moves. Absent once the edits are spent. */
  builder?: string;
  moves_left?: number;
  /** Only while a round's result shows. */
  trail?: Path;
  slips?: number[];
  best?: Path;
}

/** What an edit would do if it were made now. */
export interface Aim {
  added: number;
  points: number;
}

export type MatchRequest =
  | { type: "match_lobby" | "match_pass" | "match_stop" | "match_close" }
  | { type: "match_start"; members?: string[]; computer?: Skill }
  | { type: "match_aim"; text: string };
