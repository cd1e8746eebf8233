import { oval } from "../art/shapes";
import type { Poll } from "../protocol/poll";
import { cellOf, ranked, totalOf } from "../words/poll";
import "./PollMarks.css";

interface Props {
  poll: Poll;
  vote?: string;
}

/** What a where poll draws on a board: its piece, a member's own choice, and then the heat map. A cell is a unit square. */
export function PollMarks({ poll, vote }: Props) {
  const { mark, tally = {}, open } = poll;
  if (!mark) return null;
  // One's own vote alone makes no heat map, and would only hide what is on its cell.
  const chosen = vote && totalOf(tally) === 1 ? [] : ranked(tally);
  const most = tally[chosen[0] ?? ""] ?? 1;
  const [mine, right] = [cellOf(vote), cellOf(poll.answer)];
  const ring = oval(mark.col + 0.5, mark.row + 0.5, open ? 0.6 : 0.4);

  return (
    <g class="poll-marks">
      {chosen.map((choice) => {
        const cell = cellOf(choice);
        const opacity = 0.25 + (0.35 * (tally[choice] ?? 0)) / most;
        return (
          cell && (
            <rect
              key={choice}
              class={choice === poll.answer ? "heat correct" : "heat"}
              x={cell.col}
              y={cell.row}
              width="1"
              height="1"
              opacity={opacity}
            />
          )
        );
      })}
      <g class={open ? "followed" : "followed left"}>
        <path d={ring} />
        <path d={ring} />
      </g>
      {right && <Outline kind="right" {...right} inset={0} />}
      {mine && <Outline kind="mine" {...mine} inset={vote === poll.answer ? 0.12 : 0} />}
      {chosen.map((choice) => {
        const cell = cellOf(choice);
        return (
          cell && (
            <text key={choice} class="heat-count" x={cell.col + 0.5} y={cell.row + 0.76}>
              {tally[choice]}
            </text>
          )
        );
      })}
      {right && (
        <g class="tick" transform={`translate(${right.col + 0.9} ${right.row + 0.1})`}>
          <circle r=".22" />
          <path d="M-.11 0l.08 .09l.14-.17" />
        </g>
      )}
    </g>
  );
}

function Outline({ kind, row, col, inset }: { kind: string; row: number; col: number; inset: number }) {
  const box = { x: col + inset, y: row + inset, width: 1 - 2 * inset, height: 1 - 2 * inset, rx: 0.1 };
  return (
    <g class={kind}>
      <rect {...box} />
      <rect {...box} />
    </g>
  );
}

/** What a poll adds to the props of a live board. The cells that its command names are not marked: they may be the answer. */
export function pollOnBoard(poll?: Poll, vote?: string) {
  if (!poll || poll.stale) return {};
  const overlay = poll.mark && (
    <svg class="on-cell poll-overlay" viewBox="0 0 1 1" aria-hidden="true">
      <PollMarks poll={poll} vote={vote} />
    </svg>
  );
  return { overlay, subject: poll.mark };
}
