// A match on the wire, as docs/protocol.md describes it.
import type { Cell, Member } from "./index";

export type Skill = "easy" | "hard";

/** A walk over the board, each cell as its row and column. Where one does not touch the next, a life was lost. */
export type Path = [number, number][];

/** What became of a builder's turn. A pass has no cell, and nor has a plan that missed. */
export interface Built {
  by: string;
  /** How many moves the runner had made. Those of one wave share it. */
  move?: number;
  missed?: boolean;
  row?: number;
  col?: number;
  added: number;
  points: number;
}

export interface RoundResult {
  runner: string;
  outcome: "won" | "lost" | "trapped" | "wandered" | "forfeited";
  points: Record<string, number>;
  /** The round's first change. */
  seq?: number;
  /** It was forfeited while its runner was not connected. */
  away?: boolean;
}

export interface Match {
  id: number;
  status: "playing" | "over";
  contestants: Member[];
  computer?: Skill;
  fresh?: boolean;
  round: number;
  rounds: number;
  runner: string;
  scores: Record<string, number>;
  results: RoundResult[];
  stopped?: boolean;
  tie_break?: string;
  moves: number;
  wasted: number;
  lives_lost: number;
  lives_spent: number;
  builds: Built[];
  // The rest are absent once it is over.
  phase?: "run" | "build" | "between";
  turn?: string;
  turn_id?: number;
  /** The runner is not connected. */
  away?: boolean;
  /** Unix milliseconds on the server's clock. */
  deadline?: number;
  seconds?: number;
  par?: number;
  /** What the runner would score by winning with no more mistakes. */
  worth?: number;
  /** The runner's moves before the next wave. Absent once there is none to come. */
  moves_left?: number;
  /** The builders who have chosen, and during a wave those whose turns are still to come. */
  ready?: string[];
  waiting?: string[];
  /** What the referee has opened since the last wave, and after how many moves. */
  door?: Cell & { move: number };
  /** No obstacle on the shortest way would score in the next wave, which waits for nobody. */
  barren?: boolean;
  /** Only while a round's result shows. */
  trail?: Path;
  slips?: number[];
  /** Those who ran out of time, and run again at the end if they are here. */
  owed?: string[];
  best?: Path;
}

/** What a host has chosen for the next match. */
export interface Lineup {
  plays: Record<string, boolean>;
  same_board: boolean;
}

/** What a builder alone is told. */
export interface Building {
  /** The command that they have chosen for the next wave, or "pass". */
  plan?: string;
  /** The last edit whose points they asked for, and how many more they may ask about. */
  peek?: string;
  peek_points?: number;
  peeks?: number;
}

export type MatchRequest =
  | { type: "match_lobby" | "match_pass" | "match_stop" | "match_close" }
  | ({ type: "match_lineup" } & Partial<Lineup>)
  | { type: "match_start"; members?: string[]; computer?: Skill; fresh?: boolean }
  | { type: "match_aim" | "command"; text: string; turn_id?: number }
  | { type: "match_plan"; text?: string; turn_id?: number };
