import { range } from "../art/cells";
import type { Picture, Poll } from "../protocol/poll";
import { useSession } from "../session";
import { cellOf, choiceAt } from "../words/poll";
import { mayVote } from "./Ballot";
import { CellPicker } from "./CellPicker";
import { PictureView } from "./PictureView";
import { PollMarks } from "./PollMarks";

/** The cells that a where poll offers, to be tapped where the live board is not on the page. */
export function PollBoard({ poll }: { poll: Poll }) {
  const session = useSession();
  const { state, you, send } = session;
  const cells = poll.choices.flatMap((choice) => cellOf(choice) ?? []);
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last) return null;
  const pieces = Object.entries(state.pieces).filter(([, piece]) => poll.choices.includes(choiceAt(piece)));
  const rows = range(first.row, last.row + 1);
  const picture: Picture = {
    top: first.row,
    left: first.col,
    rows: rows.map((row) => state.rows[row]?.slice(first.col, last.col + 1) ?? ""),
    cells: state.cells && rows.map((row) => state.cells?.[row]?.slice(first.col, last.col + 1) ?? []),
    pieces: Object.fromEntries(pieces),
    status: state.status,
  };
  const vote = (choice: string) => send({ type: "vote", choice, poll: poll.id });
  return (
    <PictureView game={state.game} picture={picture} numbered marks={<PollMarks poll={poll} vote={you.vote} />}>
      {poll.open && mayVote(session, poll) && (
        <CellPicker game={state.game} picture={picture} start={poll.mark} onPick={vote} />
      )}
    </PictureView>
  );
}
