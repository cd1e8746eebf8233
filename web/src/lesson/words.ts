import type { Limits } from "../protocol/lesson";
import { counted } from "../words";

/** A challenge's task, in one sentence. */
export function taskOf({ edits, moves }: Limits = {}): string {
  const allowed = [edits && counted(edits, "edit"), moves && counted(moves, "move")].filter(Boolean).join(" and ");
  if (edits === 0) return `Win without editing${allowed && `, in at most ${allowed}`}.`;
  return allowed ? `Win with at most ${allowed}.` : "Win, with as many edits and moves as you like.";
}
