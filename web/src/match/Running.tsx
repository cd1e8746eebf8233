import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { MovePad } from "../board";
import type { Camera } from "../board/useCamera";
import { artOf } from "../games";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { useHeldBack } from "../ui/taps";
import { lateBuilders } from "./words";

/** A finger is already on its way when an obstacle lands. This is long enough to stop it. */
const LOOK_MS = 400;

export type Running = ReturnType<typeof useRunning>;

/** The runner's moves. One that was chosen before a wave is never played after it, nor one while the runner is out of view. */
export function useRunning(match: Match, camera: RefObject<Camera | null>) {
  const { me, send } = useSession();
  const [landing] = useHeldBack(LOOK_MS, match.builds.filter(({ row }) => row !== undefined).length);
  // On a slow link several moves are on their way at once. This is how many the run will have had by the last of them.
  const [sent, setSent] = useState(0);
  const ahead = Math.max(sent - match.moves, 0);
  const waiting = match.turn !== me.id || landing || ahead >= (match.moves_left ?? Number.POSITIVE_INFINITY);
  const [early, setEarly] = useState({ moves: 0, presses: 0 });

  async function move(text: string) {
    if (camera.current?.regain()) return;
    if (waiting) return setEarly({ moves: match.moves + ahead, presses: early.presses + 1 });
    setSent(match.moves + ahead + 1);
    const played = await send({ type: "command", text, turn_id: ahead > 0 ? undefined : match.turn_id });
    if (!played) setSent(0);
  }

  return { move, waiting, earlyPresses: waiting && early.moves === match.moves + ahead ? early.presses : 0 };
}

/** The runner's pad, and what they run for. */
export function RunPanel({ match, running: { move, waiting, earlyPresses } }: { match: Match; running: Running }) {
  const { state } = useSession();
  return (
    <section class="match-run" aria-label="Running" data-waiting={waiting}>
      <MovePad game={state.game} onMove={move} />
      {earlyPresses > 0 ? (
        <p key={earlyPresses} class="match-wait small centred" role="alert">
          {lateBuilders(match).length > 0 ? "Wait for the builders" : "Look first: obstacles are landing"}
        </p>
      ) : (
        <p class="muted small centred">
          {artOf(state.game).goal?.(state) ?? "Win"}, for <strong>{match.worth}</strong> points
        </p>
      )}
    </section>
  );
}
