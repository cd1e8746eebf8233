import { getHistory, type RoomAccess } from "../net/api";
import { withNames } from "../net/liveRoom";
import { changesBoard, mergePatch } from "../net/mergePatch";
import type { GameEvent, RoomState } from "../protocol";

const PAGE = 200;
/** How much of a page lies before the change asked for, since people scrub both ways. */
const LEAD = 100;
const FRAMES_KEPT = 4_000;

/** The room just after one change. */
export interface Frame {
  seq: number;
  state: RoomState;
  events: GameEvent[];
  /** False for a change to people or settings alone. */
  moved: boolean;
  at?: number;
}

/** A window on a room's history, which may be far too long to fetch whole. */
export class History {
  first = 0;
  head = 0;
  private readonly frames = new Map<number, Frame>();

  constructor(private readonly room: RoomAccess) {}

  /** The frame, if it has been fetched. */
  peek(seq: number): Frame | undefined {
    return this.frames.get(seq);
  }

  /** The frame at seq, or the nearest that the server still has. */
  async frame(seq: number): Promise<Frame> {
    if (!this.frames.has(seq)) await this.fetch(seq - LEAD);
    const nearest = Math.max(this.first, Math.min(seq, this.head));
    // A page of large changes may stop short.
    if (!this.frames.has(nearest)) await this.fetch(nearest - 1);
    const frame = this.frames.get(nearest);
    if (!frame) throw new Error("That part of the history is no longer there.");
    return frame;
  }

  /** The nearest frame in a direction that shows another board, or else the one at that end of the history. */
  async step(from: number, by: 1 | -1): Promise<Frame> {
    for (let seq = from + by; ; seq += by) {
      const frame = await this.frame(Math.max(0, seq));
      if (frame.moved || frame.seq !== seq) return frame;
    }
  }

  /** Fetches what has been added since the head was last known. */
  extend(): Promise<void> {
    return this.fetch(this.head);
  }

  private async fetch(after: number): Promise<void> {
    const page = await getHistory(this.room, Math.max(0, after), PAGE);
    if (this.frames.size > FRAMES_KEPT) this.frames.clear();
    this.first = page.first;
    this.head = page.head;
    let state = page.state;
    // Any other page's opening state lacks the change that led to it.
    if (page.seq === page.first) this.frames.set(page.seq, { seq: page.seq, state, events: [], moved: true });
    for (const { seq, diff, events = [], at } of page.patches ?? []) {
      const before = state;
      state = mergePatch(before, diff);
      this.frames.set(seq, { seq, state, events: withNames(events, [state, before]), moved: changesBoard(diff), at });
    }
  }
}
