import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { errorMessage, type RoomAccess } from "../net/api";
import type { GameEvent } from "../protocol";
import { type Frame, History } from "./history";

const STEP_MS = 550;
/** A drag asks the server only for where it rests. */
const SCRUB_REST_MS = 120;
const RETRY_MS = 2_000;
/** How many steps past the playhead are kept fetched, for the list around it. */
const AHEAD = 7;

export interface Timeline {
  history: History;
  head: number;
  /** Where the slider is, which the frame follows. */
  position: number;
  /** The last frame that arrived. It is at `position` unless `behind`. */
  frame?: Frame;
  behind: boolean;
  /** Why the frame has not caught up. It is asked for again until it does. */
  problem?: string;
  /** The frame's events when it was reached by one step forwards, for the board to animate. */
  events?: GameEvent[];
  playing: boolean;
  seek: (seq: number) => void;
  step: (by: 1 | -1) => void;
  togglePlaying: () => void;
}

/**
 * A private playhead in a room's history. `sight` stands for what this viewer may see: when it
 * changes, whatever was fetched before is dropped.
 */
export function useTimeline(room: RoomAccess, start: number, liveSeq: number, sight = ""): Timeline {
  const history = useMemo(() => new History(room), [room.code, room.token, sight]);
  const [position, setPosition] = useState(start);
  const [shown, setShown] = useState<Pick<Timeline, "frame" | "events">>({});
  const [playing, setPlaying] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [, grew] = useReducer<number, void>((count) => count + 1, 0);
  const latest = useRef(0);
  const head = Math.max(liveSeq, history.head);

  /** Answers may come out of order, and only the last one asked for counts. */
  async function show(load: () => Promise<Frame>, animated = false) {
    const turn = ++latest.current;
    const frame = await load().catch(errorMessage);
    if (turn !== latest.current) return;
    if (typeof frame === "string") {
      setProblem(frame);
      setTimeout(() => turn === latest.current && show(load, animated), RETRY_MS);
      return;
    }
    // A replay plays one game.
    if (frame.seq >= head || frame.state.status !== "playing") setPlaying(false);
    setProblem(undefined);
    setPosition(frame.seq);
    setShown({ frame, events: animated ? frame.events : undefined });
  }

  function seek(seq: number) {
    const turn = ++latest.current;
    const load = () => turn === latest.current && show(() => history.frame(seq));
    setPosition(seq);
    if (history.peek(seq)) load();
    else setTimeout(load, SCRUB_REST_MS);
  }

  const step = (by: 1 | -1) => show(() => history.step(position, by), by === 1 && position < head);

  // Before the paint, so that nothing stale shows and no seek comes first.
  useLayoutEffect(() => {
    setShown({});
    show(() => history.frame(position));
    return () => void latest.current++;
  }, [history]);

  // Steps that are made meanwhile join the list. One that cannot be fetched now is fetched with the next.
  useEffect(() => {
    if (!shown.frame || history.head >= Math.min(liveSeq, position + AHEAD)) return;
    const timer = setTimeout(() => history.extend().then(grew, () => {}), SCRUB_REST_MS);
    return () => clearTimeout(timer);
  }, [shown, history.head < liveSeq, history.head]);

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => step(1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, shown]);

  /** Whatever a person does to the playhead stops the playing. */
  function byHand<T>(action: (value: T) => void) {
    return (value: T) => {
      setPlaying(false);
      action(value);
    };
  }

  function togglePlaying() {
    const ended = position >= head || (shown.frame && shown.frame.state.status !== "playing");
    if (!playing && ended) seek(shown.frame?.state.began ?? history.first);
    setPlaying(!playing);
  }

  const behind = shown.frame?.seq !== position;
  return {
    history,
    head,
    position,
    ...shown,
    behind,
    problem,
    playing,
    seek: byHand(seek),
    step: byHand(step),
    togglePlaying,
  };
}
