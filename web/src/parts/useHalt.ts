import { useEffect, useState } from "preact/hooks";
import { isMissing } from "../games/catalogue";
import { type ApiError, getProgram } from "../net/api";
import type { Session } from "../session";

/** Why a lecturer's own game cannot go on. */
export type Halt = "changed" | "removed";

/**
 * Asks the server whether the room's program can go on from its board. A program changes only when a server starts, so
 * that is asked on each connection, and again when the board changes while it is in trouble. `explains` takes a command's refusal.
 */
export function useHalt(session: Session): { halt?: Halt; explains: (error: ApiError) => boolean } {
  const { state, status, boardSeq, code } = session;
  const [known, setKnown] = useState<Halt>();
  const asks = !!state.cells && status === "live";

  useEffect(() => {
    if (!asks) return;
    let wanted = true;
    getProgram(session).then(
      ({ trouble }) => wanted && setKnown(trouble),
      // The next command's refusal says the same.
      () => {},
    );
    return () => {
      wanted = false;
    };
  }, [asks, code, known && boardSeq]);

  function explains({ rule }: ApiError) {
    const halt = rule === "program-changed" ? "changed" : rule === "program-removed" ? "removed" : undefined;
    if (halt) setKnown(halt);
    return !!halt;
  }

  return { halt: state.cells && (isMissing(state.game) ? "removed" : known), explains };
}
