import { useEffect, useState } from "preact/hooks";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import type { Frame } from "../timeline/history";
import { useTimeline } from "../timeline/useTimeline";

const MOVE_MS = 400;
const EDIT_MS = 700;
const RESULT_MS = 3_000;

/** An edit's points and a round's routes need time to be read. A builder's secret choice, or a pass, needs none. */
function pauseAt({ state, events }: Frame): number {
  if (state.match?.phase === "between") return RESULT_MS;
  if (events.every(({ type }) => type === "passed" || type === "missed")) return 0;
  return events.some(({ type }) => type === "edit" || type === "round_started") ? EDIT_MS : MOVE_MS;
}

export type Replay = ReturnType<typeof useReplay>;

/** A playhead that keeps to one finished match. A room's own would stop at the first round's win. */
export function useReplay(match: Match, onEnd: () => void) {
  const session = useSession();
  const { history, position, frame, behind, problem, seek } = useTimeline(
    session,
    match.id,
    session.seq,
    session.state.settings.names,
  );
  const [playing, setPlaying] = useState(true);
  const first = Math.max(match.id, history.first);
  // The room may have gone on since the match, so its true end is known only once the playhead has passed it.
  const [last, setLast] = useState(session.seq - 1);
  const beyond = frame?.state.match?.status === "over";

  useEffect(() => {
    if (!frame || behind) return;
    if (playing) {
      const timer = setTimeout(
        () => (beyond || position >= last ? onEnd() : seek(position + 1)),
        beyond ? 0 : pauseAt(frame),
      );
      return () => clearTimeout(timer);
    }
    if (beyond && position > first) {
      setLast(position - 1);
      seek(position - 1);
    }
  }, [frame, behind, playing]);

  return {
    first,
    last,
    position,
    frame,
    problem,
    playing,
    goTo(seq: number) {
      setPlaying(false);
      seek(seq);
    },
    playFrom(seq: number) {
      seek(seq);
      setPlaying(true);
    },
    togglePlaying() {
      if (!playing && position >= last) seek(first);
      setPlaying(!playing);
    },
  };
}
