import { useEffect, useState } from "preact/hooks";
import { offers } from "../games/catalogue";
import { runOf } from "../games/moves";
import { errorMessage } from "../net/api";
import type { Winnable } from "../protocol";
import type { Session } from "../session";

const STEP_MS = 600;
/** While someone else keeps changing the board, the solver is asked only when they pause. */
const SETTLE_MS = 300;

interface Hint {
  winnable: Winnable;
  moves?: string[];
  reason?: string;
}

export interface Solver {
  open: boolean;
  /** Absent while the solver works on the present board. */
  hint?: Hint;
  playing: boolean;
  toggle: () => void;
  step: () => void;
  togglePlaying: () => void;
}

/** A winning run for the board, kept up to date while it is open. */
export function useSolver({ state, boardSeq, hosting, status, request, send }: Session): Solver {
  const [wanted, setWanted] = useState(false);
  const [known, setKnown] = useState<{ seq: number; hint: Hint }>();
  const [stepping, setStepping] = useState(false);
  const [playing, setPlaying] = useState(false);
  const open = wanted && hosting && state.status === "playing" && !state.breakout && offers(state.game, "solve");
  const hint = known && (stepping || known.seq >= boardSeq) ? known.hint : undefined;

  // A run worked out from secrets must not outlast the right to see them.
  useEffect(() => setKnown(undefined), [state.secrets, open]);

  useEffect(() => {
    if (open) return;
    setWanted(false);
    setPlaying(false);
  }, [open]);

  useEffect(() => {
    if (!open || hint || status !== "live") return;
    let current = true;
    async function ask() {
      const answer = await request({ type: "hint" }).then(
        (ack) => ack.hint && { ...ack.hint, moves: runOf(ack.hint.moves) },
        (error): Hint => ({ winnable: "unknown", reason: errorMessage(error) }),
      );
      if (current && answer) setKnown({ seq: boardSeq, hint: answer });
    }
    const timer = setTimeout(ask, known ? SETTLE_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [open, hint, boardSeq, status, state.secrets]);

  async function step() {
    const [text, ...moves] = hint?.moves ?? [];
    if (!hint || !text || stepping) return;
    setStepping(true);
    const ack = await send({ type: "demonstrate", text });
    if (ack) setKnown({ seq: ack.seq, hint: { ...hint, moves } });
    else setPlaying(false);
    setStepping(false);
  }

  useEffect(() => {
    if (!playing || stepping) return;
    const timer = setTimeout(step, STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, stepping, hint]);

  return { open, hint, playing, step, toggle: () => setWanted(!open), togglePlaying: () => setPlaying(!playing) };
}
