// What a connection has been told about its room, and how each message changes that.

import type {
  Board,
  Cell,
  GameEvent,
  GroupUpdate,
  Member,
  Outlook,
  Patch,
  Presence,
  RoomState,
  ServerMessage,
  You,
} from "../protocol";
import { summaryOf } from "../words/poll";
import { changesBoard, mergePatch } from "./mergePatch";

const EVENTS_KEPT = 200;

export interface Group extends GroupUpdate {
  board: Board;
}

export interface LiveRoom {
  me?: Member;
  token?: string;
  /** Add it to performance.now() to get the server's clock. The device's own may be corrected at any time. */
  clockOffset: number;
  seq: number;
  /** The seq at which the board was last seen to change. */
  boardSeq: number;
  state?: RoomState;
  /** The link is up, but so slow that the state may be seconds old. */
  behind?: boolean;
  /** The latest patch's events. A new array means a new batch. */
  events?: GameEvent[];
  /** The latest events, oldest first, each with its author's name. */
  recent: GameEvent[];
  presence: Presence;
  you: You;
  pointer?: Cell;
  outlook?: Outlook;
  overview?: { breakout: number; base: Board; groups: Map<string, Group> };
}

export const UNKNOWN_ROOM: LiveRoom = {
  clockOffset: 0,
  seq: 0,
  boardSeq: 0,
  recent: [],
  presence: { count: 0 },
  you: {},
};

export function receive(room: LiveRoom, message: ServerMessage): LiveRoom {
  switch (message.type) {
    case "welcome":
      return { ...room, me: message.member, token: message.token, clockOffset: message.now - performance.now() };
    case "snapshot": {
      const boardSeq = room.state && message.seq === room.seq ? room.boardSeq : message.seq;
      return { ...withState(room, message.state), seq: message.seq, boardSeq, events: undefined };
    }
    case "patch":
      return patched(room, message);
    case "presence":
      return { ...room, presence: withoutProjectors(message) };
    case "you":
      return { ...room, you: message };
    case "pointer": {
      const { row, col } = message;
      return { ...room, pointer: row === undefined || col === undefined ? undefined : { row, col } };
    }
    case "outlook":
      return { ...room, outlook: message };
    case "boards":
      return withGroups(room, message);
    default:
      return room;
  }
}

function withoutProjectors({ projectors = 0, count, members, ...rest }: Presence): Presence {
  return { ...rest, count: count - projectors, members: members?.filter(({ projector }) => !projector) };
}

/** The page cannot tell which edits were secret, so it forgets what every one did. */
const withoutDetails = (event: GameEvent): GameEvent =>
  event.type === "edit" ? { type: "edit", by: event.by, name: event.name } : event;

function withState(room: LiveRoom, state: RoomState): LiveRoom {
  const typedNamesWithdrawn = state.settings.names === "generated" && room.state?.settings.names === "free";
  const newGame = state.began !== room.state?.began;
  const secretsWithdrawn = state.secrets === "hidden" && room.state?.secrets !== "hidden";
  return {
    ...room,
    state,
    recent: typedNamesWithdrawn ? [] : secretsWithdrawn ? room.recent.map(withoutDetails) : room.recent,
    outlook: state.secrets === "hidden" || newGame ? undefined : room.outlook,
  };
}

function patched(room: LiveRoom, { seq, diff, events }: Patch): LiveRoom {
  if (!room.state) return room;
  const state = mergePatch(room.state, diff);
  const next = withState(room, state);
  const named = withNames(events ?? [], [state, room.state]);
  // A removed member's name may be the very reason for it, so it leaves the feed with them.
  const removed = new Set(named.filter((event) => event.type === "removed").map((event) => event.member));
  const kept = next.recent.filter(({ by, member }) => ![by, member].some((id) => id && removed.has(id)));
  return {
    ...next,
    seq,
    clockOffset: caughtUp(room.clockOffset, state),
    boardSeq: changesBoard(diff) ? seq : room.boardSeq,
    events,
    recent: [...kept, ...named].slice(-EVENTS_KEPT),
  };
}

/** performance.now() stands still while some devices sleep. The server's clock is never behind a poll's opening. */
function caughtUp(clockOffset: number, { poll }: RoomState): number {
  if (!poll?.deadline || !poll.seconds) return clockOffset;
  return Math.max(clockOffset, poll.deadline - poll.seconds * 1000 - performance.now());
}

/** Moves travel without their author's name, and a poll's close without its result. The states around them know. */
export function withNames(events: GameEvent[], states: RoomState[]): GameEvent[] {
  const nameOf = (id: string) =>
    states
      .map(
        ({ seat, roles, match }) =>
          [seat, ...(match?.contestants ?? [])].find((member) => member?.id === id)?.name ?? roles?.[id]?.name,
      )
      .find(Boolean);
  const { poll, game = "" } = states[0] ?? {};
  const closing = poll && !poll.open && events.findLast(({ type }) => type === "poll_closed");
  return events.map((event) => ({
    ...event,
    ...(event.by && !event.name && { name: nameOf(event.by) }),
    ...(poll && event === closing && { outcome: summaryOf(poll, game) }),
  }));
}

function withGroups(room: LiveRoom, message: Extract<ServerMessage, { type: "boards" }>): LiveRoom {
  const base = message.base ?? room.overview?.base;
  if (!base) return room;
  const groups = new Map(message.base ? undefined : room.overview?.groups);
  for (const update of message.boards ?? []) {
    groups.set(update.code, { ...update, board: mergePatch(base, update.diff ?? {}) });
  }
  return { ...room, overview: { breakout: message.breakout, base, groups } };
}
