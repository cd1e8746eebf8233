import type { RoomState } from "../protocol";
import type { Limits } from "../protocol/lesson";
import { needsWidth } from "../ui/Prose";
import { counted } from "../words";

/** Whether the step on show has code or a table, in its text or among its choices. */
export const holdsCode = ({ lesson, poll }: RoomState) =>
  [lesson?.html, ...Object.values(poll?.labels_html ?? {})].some((html) => needsWidth(html));

/** Whether a poll cannot be answered without its step's text. */
export const asksAboutText = ({ lesson, poll }: RoomState) =>
  poll?.kind === "choice" || (!!poll?.open && poll.kind !== "move" && needsWidth(lesson?.html));

/** A challenge's task, in one sentence. */
export function taskOf({ edits, moves }: Limits = {}): string {
  const allowed = [edits && counted(edits, "edit"), moves && counted(moves, "move")].filter(Boolean).join(" and ");
  if (edits === 0) return `Win without editing${allowed && `, in at most ${allowed}`}.`;
  return allowed ? `Win with at most ${allowed}.` : "Win, with as many edits and moves as you like.";
}
