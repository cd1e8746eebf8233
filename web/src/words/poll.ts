import { isSteered, moveName } from "../games/moves";
import type { Cell } from "../protocol";
import type { Poll, Tally } from "../protocol/poll";
import { capitalized, counted } from "./index";

export const questionOf = (poll: Poll, game: string) =>
  poll.question || (isSteered(game) ? "Which way next?" : "Which move next?");

export const choiceAt = ({ row, col }: Cell) => `${row},${col}`;

/** The cell that a choice of a where poll names, if it names one. */
export function cellOf(choice = ""): Cell | undefined {
  const [, row, col] = /^(\d+),(\d+)$/.exec(choice) ?? [];
  return row && col ? { row: Number(row), col: Number(col) } : undefined;
}

/** A choice in words. Only a vote on a move needs the game, which names its moves. */
export function labelOf(poll: Poll, choice: string, game = ""): string {
  if (poll.kind === "move") return capitalized(moveName(game, choice));
  const cell = cellOf(choice);
  return poll.labels?.[choice] ?? (cell ? `Row ${cell.row}, column ${cell.col}` : choice);
}

export const letterOf = (poll: Poll, choice: string) => String.fromCharCode(65 + poll.choices.indexOf(choice));

export const totalOf = (tally: Tally = {}) => Object.values(tally).reduce((sum, votes) => sum + votes, 0);

/** The choices that got a vote, the most popular first. */
export const ranked = (tally: Tally = {}) =>
  Object.entries(tally)
    .filter(([, votes]) => votes > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([choice]) => choice);

/** The choice that a closed poll marks: the right answer, or the move that was played. */
export const winnerOf = (poll: Poll) => (poll.kind === "move" ? poll.played : poll.answer);

const rightOf = (poll: Poll, tally?: Tally) => `${tally?.[poll.answer ?? ""] ?? 0} of ${totalOf(tally)}`;

/** How a closed poll came out, for someone who voted for `vote`, or did not vote. */
export function verdictOf(
  poll: Poll,
  game: string,
  vote?: string,
  { right = vote === poll.answer, practice = false } = {},
): { text: string; tone: string } {
  if (poll.kind === "move") return moveVerdict(poll, game);
  if (vote && right) return { text: practice ? "That is the answer." : "You had it right!", tone: "good" };
  if (vote) return { text: "Not this time.", tone: "warn" };
  const before = poll.first_tally && `${rightOf(poll, poll.first_tally)} before discussing`;
  if (totalOf(poll.tally) > 0) {
    return { text: `${rightOf(poll, poll.tally)} had it right${before ? `; ${before}` : ""}.`, tone: "info" };
  }
  return { text: before ? `Nobody voted again. Right: ${before}.` : "Nobody voted.", tone: "info" };
}

/** Tells someone who has seen a question's answer before what the report has for them. */
export function practiceNote(poll: Poll, earlier?: string): string {
  if (!earlier) return "This is practice: you have seen the answer, so the question stays unanswered in the report.";
  const lettered = poll.pictures ? "picture" : poll.kind === "choice" && "choice";
  const choice = lettered ? `${lettered} ${letterOf(poll, earlier)}` : `“${labelOf(poll, earlier)}”`;
  const mark = poll.open ? "" : earlier === poll.answer ? ", which was right" : ", which was wrong";
  return `This is practice. The answer that counts is your earlier one: ${choice}${mark}.`;
}

function moveVerdict(poll: Poll, game: string) {
  const chose = `The class chose ${moveName(game, ranked(poll.tally)[0] ?? "")}`;
  if (!poll.unplayed) return { text: `${chose}.`, tone: "good" };
  if (poll.deserted) return { text: "No votes for three rounds, so steering has stopped.", tone: "warn" };
  const why = { no_votes: "No votes", tie: "A tie", refused: `${chose}, but ${poll.reason ?? "it is blocked"}` };
  return { text: `${why[poll.unplayed]}, so no move was played.`, tone: "warn" };
}

/** A closed poll in a sentence or two, with no full stop. */
export function summaryOf(poll: Poll, game: string): string {
  if (poll.kind !== "move") return `${questionOf(poll, game)} ${verdictOf(poll, game).text.slice(0, -1)}`;
  const votes = ranked(poll.tally).map((move) => {
    const name = moveName(game, move);
    // A count straight after a number, as in "column 0 3", would read as part of the name.
    return `${name} ${/\d$/.test(name) ? "×" : ""}${poll.tally?.[move]}`;
  });
  const verdict = verdictOf(poll, game).text.slice(0, -1);
  return votes.length > 0 ? `${verdict} (${counted(totalOf(poll.tally), "vote")}: ${votes.join(", ")})` : verdict;
}
