import { useEffect, useState } from "preact/hooks";
import type { Match } from "../protocol/match";
import { useSession } from "../session";

const HURRY_MS = 15_000;

/** Whether the runner's clock is running low. Until then it is not shown, since every move starts it again. */
export function useHurry({ phase, deadline }: Pick<Match, "phase" | "deadline"> = {}): boolean {
  const { clockOffset } = useSession();
  const [low, setLow] = useState<number>();
  useEffect(() => {
    if (!deadline) return;
    const timer = setTimeout(() => setLow(deadline), deadline - HURRY_MS - clockOffset - performance.now());
    return () => clearTimeout(timer);
  }, [deadline, clockOffset]);
  return phase === "run" && !!deadline && low === deadline;
}
