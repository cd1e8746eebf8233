// The shapes on the wire, as docs/protocol.md describes them.

import type { Challenge, Lesson, LessonRequest } from "./lesson";
import type { Building, Lineup, Match, MatchRequest } from "./match";
import type { Poll, PollRequest } from "./poll";
import type { ProgramInfo, Screen } from "./program";

export type { Poll };

export const PROTOCOL_VERSION = 1;

export type Direction = "up" | "left" | "down" | "right";
export type Options = Record<string, number | boolean | string>;

export interface Cell {
  row: number;
  col: number;
}

export interface Piece extends Cell {
  glyph: string;
  facing?: "left" | "right";
}

/** One position of a game, as its viewer may see it. */
export interface Board extends Screen {
  game: string;
  status: "playing" | "won" | "lost";
  height: number;
  width: number;
  /** The ground and its items, keyed by row number. */
  rows: Record<string, string>;
  pieces: Record<string, Piece>;
  stats: Record<string, number | boolean>;
  options?: Options;
  /** The page's own note, on a part of a board: the number that its first row has on the whole. */
  firstRow?: number;
  /** Absent when the game keeps none. */
  secrets?: "hidden" | "shown";
}

export interface Member {
  id: string;
  name: string;
}

export type Role = "host" | "editor" | "spectator";

export interface Settings {
  title: string;
  editing: "open" | "invite" | "off";
  names: "free" | "generated";
  locked: boolean;
  show_secrets: boolean;
  allow_copies: boolean;
  /** Hosts see only the tools that friends need. */
  fewer_tools?: boolean;
}

export interface RoomState extends Board {
  seat?: Member;
  queue?: Member[];
  queue_length?: number;
  roles?: Record<string, { name: string; role: Role }>;
  settings: Settings;
  can_undo?: boolean;
  /** The seq of the load or restart that began this game. It is absent for 0. */
  began?: number;
  /** The type of the event that lost it. */
  cause?: string;
  cause_text?: string;
  /** How many the latest sending away of newcomers removed. */
  sent_away?: number;
  /** The level has been edited since it was loaded. */
  edited?: boolean;
  /** The room has had a breakout, which is over. */
  called_back?: boolean;
  poll?: Poll;
  lesson?: Lesson;
  challenge?: Challenge;
  /** The report gives students' names. */
  report_names?: boolean;
  /** Students are asked for a number with their name. */
  student_numbers?: boolean;
  breakout?: { id: number; size: number; groups: number; spotlight?: string };
  parent?: { code: string; group: number; open: boolean };
  lobby?: { id: number };
  lineup?: Lineup;
  match?: Match;
}

/** Something that happened, for the feed and for animations. */
export interface GameEvent {
  type: string;
  /** A member id. A move without one was the class's vote. */
  by?: string;
  name?: string;
  row?: number;
  col?: number;
  text?: string;
  member?: string;
  member_name?: string;
  /** An edit that a restart will not bring back. */
  unkept?: boolean;
  /** Not on the wire: how the poll that closed came out, from the state that follows. */
  outcome?: string;
}

/** A JSON Merge Patch (RFC 7396). */
export type Diff = Record<string, unknown>;

export interface Patch {
  type: "patch";
  from: number;
  seq: number;
  diff: Diff;
  events?: GameEvent[];
  /** Unix milliseconds; in history only. */
  at?: number;
}

export interface Presence {
  count: number;
  /** How many of those counted only show the room on a screen. */
  projectors?: number;
  members?: (Member & { projector?: boolean })[];
  votes?: number;
  seat_away?: boolean;
  /** The ids of those in `queue` who are away. */
  queue_away?: string[];
  /** The first who are present of those that `queue` leaves out, while any in it is away. */
  queue_later?: Member[];
  /** How many of the whole line are away. */
  away_in_queue?: number;
  hosts_away?: boolean;
}

export interface You extends Building {
  queue_position?: number;
  away_ahead?: number;
  vote?: string;
  breakout?: string;
  last_breakout?: string;
  /** The question on show does not count, since this member had already seen its answer. */
  practice?: boolean;
  /** The choice that the report has for them instead, if they made one. */
  counted?: string;
  /** These three come from the class's own room, and not from a group's or a student's. */
  personal_code?: string;
  student_name?: string;
  student_number?: string;
}

/** Who holds a token. Only a student whose work is on record has a personal code. */
export interface Holder extends Pick<You, "personal_code" | "student_name"> {
  member: Member;
  host: boolean;
}

export type Winnable = "yes" | "no" | "unknown";

export interface Outlook {
  seq: number;
  winnable: Winnable;
  moves?: number;
  reason?: string;
}

export interface Ack {
  type: "ack";
  id: string;
  seq: number;
  hint?: { winnable: Winnable; moves?: string; reason?: string };
}

export interface GroupUpdate {
  code: string;
  group: number;
  members?: Member[];
  seq: number;
  diff?: Diff;
  idle?: boolean;
  /** It has won a game, this one or an earlier one. */
  won?: boolean;
  rows_omitted?: boolean;
}

export type ServerMessage =
  | { type: "welcome"; v: number; member: Member; token: string; now: number }
  | { type: "snapshot"; seq: number; state: RoomState }
  | Patch
  | Ack
  | { type: "error"; id?: string; code: string; message: string; rule?: string }
  | ({ type: "presence" } & Presence)
  | ({ type: "you" } & You)
  | { type: "heartbeat"; seq: number; writable: boolean }
  | ({ type: "pointer" } & Partial<Cell>)
  | ({ type: "outlook" } & Outlook)
  | { type: "boards"; breakout: number; base?: Board; boards?: GroupUpdate[] };

/** What it takes to open a board: a game, and level text, options, both or neither. */
export interface LevelChoice {
  game: string;
  level?: string;
  options?: Options;
}

/** A request, less the id that the connection gives it. */
export type RoomRequest =
  | LessonRequest
  | { type: "take_seat" | "leave_seat" | "hint" | "poll_cancel" }
  | { type: "clear_queue" }
  | { type: "send_away"; since: number }
  | { type: "undo"; seq?: number }
  | { type: "restart"; fresh?: boolean; unedited?: boolean; seq?: number }
  | { type: "breakout_close" | "breakout_join" }
  | { type: "command" | "demonstrate"; text: string }
  | { type: "give_seat" | "remove"; member: string }
  | { type: "set_role"; role: Role; member?: string }
  | { type: "set_name"; name: string }
  | { type: "enrol"; name: string; number?: string; member?: string }
  | { type: "rewind"; seq: number }
  | ({ type: "load" } & LevelChoice)
  | { type: "configure"; settings: Partial<Settings> }
  | PollRequest
  | ({ type: "point" } & Partial<Cell>)
  | { type: "breakout_open"; size: number }
  | MatchRequest
  | { type: "spotlight"; code?: string };

export interface ServerInfo {
  version: string;
  protocol: number;
  create_key_required: boolean;
  public_url?: string;
  lan_url?: string;
  frame_ancestors?: string[];
}

export interface OptionInfo {
  name: string;
  summary: string;
  kind: "integer" | "boolean" | "choice";
  choices?: string[];
  min?: number;
  max?: number;
  default?: number | boolean | string;
}

export interface LevelInfo {
  id: string;
  title: string;
  summary: string;
  /** It is empty for a lecturer's own game. */
  difficulty?: "easy" | "medium" | "hard" | "sandbox" | "";
  /** It is offered for matches. */
  match?: boolean;
  level?: string;
  options?: Options;
  state: Board;
}

/** One of the player's moves. Its name is a direction if it steps that way. */
export interface MoveInfo {
  text: string;
  name: string;
}

/** What a game can do beyond being played and edited. */
export type Capability = "solve" | "predict" | "tutor" | "match" | "console" | "script" | "check";

export interface GameInfo {
  name: string;
  title: string;
  summary: string;
  rules: string[];
  options: OptionInfo[];
  glyphs: { glyph: string; name: string }[];
  capabilities: Capability[];
  moves: MoveInfo[];
  commands: { usage: string; summary: string; example: string }[];
  levels: LevelInfo[];
  /** Set if its rules are a lecturer's own program. */
  program?: ProgramInfo;
}

export interface HistoryPage {
  seq: number;
  state: RoomState;
  patches?: Patch[];
  first: number;
  head: number;
}

/** One game in a room's history, as it last stood. */
export interface PlayedGame {
  game: string;
  began: number;
  seq: number;
  at: number;
  status: Board["status"];
  turns: number;
  played?: boolean;
  restarted?: boolean;
  ended?: boolean;
  player?: string;
  needs_level?: boolean;
  hidden?: boolean;
}

export interface PastBreakout {
  id: number;
  groups: { code: string; group: number; members: Member[] }[];
}

export interface ListedMember extends Member {
  role: Role;
  present: boolean;
  projector?: boolean;
  seated?: boolean;
  /** Unix milliseconds on the server's clock, if their token says. */
  joined_at?: number;
  queue_position?: number;
  away_ahead?: number;
}

export interface MemberPage {
  members: ListedMember[];
  count: number;
  next?: string;
}
