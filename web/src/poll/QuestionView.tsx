import type { ComponentChildren } from "preact";
import { stepFrom } from "../art/cells";
import { directionOf } from "../games/moves";
import type { Board, Cell } from "../protocol";
import type { Picture, Poll } from "../protocol/poll";
import { CellPicker } from "./CellPicker";
import { PictureView } from "./PictureView";
import type { Voter } from "./PollChoices";
import { PollMarks } from "./PollMarks";
import { PollView, pollClass } from "./PollView";

interface Props extends Voter {
  poll: Poll;
  /** The position that was asked about: all of it, or a picture of the part that matters. Not every question has one. */
  board?: Board | (Picture & { game: string });
  head?: ComponentChildren;
  about?: ComponentChildren;
  children?: ComponentChildren;
}

const pictureOf = ({ rows, cells, pieces, status }: Board): Picture => ({
  top: 0,
  left: 0,
  rows: Object.values(rows),
  cells: cells && Object.values(cells),
  pieces,
  status,
});

/** A question beside its board, outside any room. */
export function QuestionView({ board, ...view }: Props) {
  const { poll, vote, onVote } = view;
  if (!board) {
    return (
      <div class={pollClass(poll)}>
        <PollView {...view} game="" />
      </div>
    );
  }
  const picture = "top" in board ? board : pictureOf(board);
  const picks = poll.open && poll.mark && onVote;
  const marks = poll.mark ? (
    <PollMarks poll={poll} vote={vote} />
  ) : (
    !poll.open && <Named game={board.game} picture={picture} command={poll.command} />
  );
  return (
    <div class="question-view">
      <div class="question-board">
        <PictureView game={board.game} picture={picture} numbered marks={marks}>
          {picks && <CellPicker game={board.game} picture={picture} start={poll.mark} onPick={onVote} />}
        </PictureView>
        {picture.caption && <p class="muted small">{picture.caption}</p>}
      </div>
      <div class={pollClass(poll)}>
        <PollView {...view} game={board.game} prompt={picks ? "Tap where it ends up, on the board." : undefined} />
      </div>
    </div>
  );
}

/** What a command names: a row, a cell, a span of a row, or the cell that a move leads to. */
function namedSpan(game: string, command: string, player: Cell | undefined, width: number) {
  const direction = directionOf(game, command);
  const ahead = player && direction && stepFrom(player, direction);
  const [row, start, end] = ahead ? [ahead.row, ahead.col] : (command.match(/-?\d+/g) ?? []).map(Number);
  const first = Math.max(start ?? 0, 0);
  const last = Math.min(end ?? start ?? width, width - 1);
  return row === undefined || first > last ? undefined : { row, first, last };
}

/** Outlines the cells that the command names. They may be the answer, so it is only for a question that is closed. */
function Named({ game, picture, command = "" }: { game: string; picture: Picture; command?: string }) {
  const { top, left, rows, pieces } = picture;
  const span = namedSpan(game, command, pieces.player, left + (rows[0]?.length ?? 0));
  // A number in a program's command need not be a row or a column, nor its move one step.
  if (!span || picture.cells || !rows[span.row - top]) return null;
  const first = Math.max(span.first, left);
  const box = { x: first, y: span.row, width: span.last - first + 1, height: 1, rx: 0.1 };
  return (
    <g class="poll-marks">
      <g class="followed">
        <rect {...box} />
        <rect {...box} />
      </g>
    </g>
  );
}
