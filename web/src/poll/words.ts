import type { Poll } from "../protocol";
import { capitalized, DIRECTIONS, isMove } from "../room/words";

export const questionOf = (poll: Poll) => poll.question || "Which way next?";

export const labelOf = (poll: Poll, choice: string) =>
  poll.kind === "move" && isMove(choice) ? capitalized(DIRECTIONS[choice]) : (poll.labels?.[choice] ?? choice);

export const totalOf = (poll: Poll) => Object.values(poll.tally ?? {}).reduce((sum, votes) => sum + votes, 0);

/** The choice that a closed poll marks: the right answer, or the move that was played. */
export const winnerOf = (poll: Poll) => (poll.kind === "predict" ? poll.answer : poll.played);

/** How a closed poll came out, for someone who voted for `vote`, or did not vote. */
export function verdictOf(poll: Poll, vote?: string): { text: string; tone: string } {
  const winner = winnerOf(poll);
  const total = totalOf(poll);
  if (!winner) return { text: `${total > 0 ? "A tie" : "No votes"}, so no move was played.`, tone: "warn" };
  if (poll.kind === "move") return { text: `The class chose ${labelOf(poll, winner).toLowerCase()}.`, tone: "good" };
  if (vote === winner) return { text: "You had it right!", tone: "good" };
  if (vote) return { text: "Not this time.", tone: "warn" };
  return { text: total > 0 ? `${poll.tally?.[winner] ?? 0} of ${total} had it right.` : "Nobody voted.", tone: "info" };
}
