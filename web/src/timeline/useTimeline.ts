import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { RoomAccess } from "../net/api";
import type { GameEvent } from "../protocol";
import { toastError } from "../ui/toast";
import { type Frame, History } from "./history";

const STEP_MS = 550;
/** A drag asks the server only for where it rests. */
const SCRUB_REST_MS = 120;

export interface Timeline {
  history: History;
  head: number;
  /** Where the slider is, which the frame follows. */
  position: number;
  frame?: Frame;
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
  const latest = useRef(0);
  const head = Math.max(liveSeq, history.head);

  /** Answers may come out of order, and only the last one asked for counts. */
  async function show(load: () => Promise<Frame>, animated = false) {
    const turn = ++latest.current;
    const frame = await load().catch(toastError);
    if (turn !== latest.current) return;
    if (!frame || frame.seq >= head) setPlaying(false);
    if (!frame) return;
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
  }, [history]);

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
    if (!playing && position >= head) seek(history.first);
    setPlaying(!playing);
  }

  return { history, head, position, ...shown, playing, seek: byHand(seek), step: byHand(step), togglePlaying };
}
