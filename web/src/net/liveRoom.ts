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
import { changesBoard, mergePatch } from "./mergePatch";

const EVENTS_KEPT = 200;

export interface Group extends GroupUpdate {
  board: Board;
}

export interface LiveRoom {
  me?: Member;
  token?: string;
  /** Add it to this device's clock to get the server's. */
  clockOffset: number;
  seq: number;
  /** The seq at which the board was last seen to change. */
  boardSeq: number;
  state?: RoomState;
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
      return { ...room, me: message.member, token: message.token, clockOffset: message.now - Date.now() };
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

function withState(room: LiveRoom, state: RoomState): LiveRoom {
  const typedNamesWithdrawn = state.settings.names === "generated" && room.state?.settings.names === "free";
  return {
    ...room,
    state,
    recent: typedNamesWithdrawn ? [] : room.recent,
    outlook: state.secrets === "hidden" ? undefined : room.outlook,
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
    boardSeq: changesBoard(diff) ? seq : room.boardSeq,
    events,
    recent: [...kept, ...named].slice(-EVENTS_KEPT),
  };
}

/** Moves travel without their author's name, which the states around them know. */
export function withNames(events: GameEvent[], states: RoomState[]): GameEvent[] {
  const nameOf = (id: string) =>
    states.map(({ seat, roles }) => (seat?.id === id ? seat.name : roles?.[id]?.name)).find(Boolean);
  return events.map((event) => (event.by && !event.name ? { ...event, name: nameOf(event.by) } : event));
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
