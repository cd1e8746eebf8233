// biome-ignore-all lint/a11y/useSemanticElements: a table cannot hold only some of its cells, each placed by itself
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus and names its active cell
import { useMemo } from "preact/hooks";
import { type Area, cellKey, clamp, placeAt, range } from "../art/cells";
import { infoOf } from "../games/catalogue";
import { flows } from "../games/current";
import type { Board, Cell } from "../protocol";
import { describeCell } from "./describe";

const MOST_CELLS_NAMED = 900;
const REACH = 4;

interface Props {
  /** Each cell's id starts with this. */
  id: string;
  board: Board;
  /** On a large board only the cells around this one are named, so that a move's cost stays the same. */
  near: Cell;
}

/** The board's rows and cells for assistive technology. They are invisible, and lie on their pictures. */
export function CellGrid({ id, board, near }: Props) {
  const reach = board.width * board.height > MOST_CELLS_NAMED ? REACH : MOST_CELLS_NAMED;
  const around = (index: number, cells: number) =>
    range(clamp(index - reach, 0, cells), clamp(index + reach + 1, 0, cells));
  const cols = around(near.col, board.width);
  return (
    <>
      {around(near.row, board.height).map((row) => (
        <Row key={row} id={id} board={board} row={row} cols={cols} />
      ))}
    </>
  );
}

/** It is drawn again only when something in it changes, which a move does to a row or two. */
function Row({ id, board, row, cols }: Omit<Props, "near"> & { row: number; cols: number[] }) {
  const pieces = Object.values(board.pieces).filter((piece) => piece.row === row);
  return useMemo(
    () => (
      <div role="row" aria-rowindex={row + 1} style={placeAt({ row, col: cols[0] ?? 0 })}>
        {cols.map((col) => (
          <div
            key={col}
            id={id + cellKey({ row, col })}
            role="gridcell"
            aria-colindex={col + 1}
            aria-label={describeCell(board, { row, col })}
          />
        ))}
      </div>
    ),
    // A game with no art takes the names of its cells from the catalogue, which may come after the board.
    [
      board.rows[row],
      board.cells?.[row],
      flows(board),
      JSON.stringify(pieces),
      cols[0],
      cols.length,
      infoOf(board.game),
    ],
  );
}

/** The row and column numbers that commands use, with those of the marked cell picked out. */
export function Labels({ area, cell, first, marked }: { area: Area; cell: number; first: number; marked?: Cell }) {
  const numbers = (from: number, to: number, mark: number | undefined, room: number) =>
    range(from, to)
      // Where they would run together, every fifth is enough.
      .filter((n) => cell >= room || n === mark || ((n + first) % 5 === 0 && Math.abs(n - (mark ?? -9)) > 1))
      .map((n) => <span key={n} data-label={n + first} data-marked={n === mark} style={{ "--at": n }} />);
  return useMemo(
    () => (
      <>
        <div class="board-corner" aria-hidden="true" />
        <div class="board-cols" aria-hidden="true">
          {numbers(area.left, area.right, marked?.col, area.right > 100 ? 28 : 18)}
        </div>
        <div class="board-rows" aria-hidden="true">
          {numbers(area.top, area.bottom, marked?.row, 14)}
        </div>
      </>
    ),
    [Object.values(area).join(), cell, first, marked?.row, marked?.col],
  );
}
