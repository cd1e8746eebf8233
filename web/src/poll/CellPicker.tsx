import { useState } from "preact/hooks";
import { clamp, range, sameCell, stepFrom } from "../art/cells";
import { describeCell } from "../board/describe";
import { arrowKeys } from "../board/keys";
import type { Board, Cell } from "../protocol";
import type { Picture } from "../protocol/poll";
import { choiceAt } from "../words/poll";
import "./CellPicker.css";

interface Props {
  game: string;
  picture: Picture;
  /** Where the keyboard begins. */
  start?: Cell;
  onPick: (choice: string) => void;
}

/** An unseen button on each cell of a picture. Tab reaches one of them, and the arrow keys the rest. */
export function CellPicker({ game, picture, start, onPick }: Props) {
  const { top, left, rows, pieces, status } = picture;
  const [height, width] = [rows.length, rows[0]?.length ?? 0];
  const [active, setActive] = useState<Cell>(start ?? { row: top, col: left });
  const padded = Object.fromEntries(rows.map((glyphs, i) => [top + i, " ".repeat(left) + glyphs]));
  const cells =
    picture.cells && Object.fromEntries(picture.cells.map((texts, i) => [top + i, [...Array(left), ...texts]]));
  const board: Board = { game, status, height, width, rows: padded, cells, pieces, stats: picture.flags ?? {} };

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const direction = arrowKeys[event.key];
    if (!direction) return;
    event.preventDefault();
    const { row, col } = stepFrom(active, direction);
    const index = clamp(row - top, 0, height - 1) * width + clamp(col - left, 0, width - 1);
    event.currentTarget.querySelectorAll("button")[index]?.focus();
  }

  return (
    <fieldset
      class="cell-picker"
      aria-label="Cells: move with the arrow keys"
      style={{ "--cols": width }}
      onKeyDown={onKeyDown}
    >
      {range(top, top + height).flatMap((row) =>
        range(left, left + width).map((col) => (
          <button
            key={choiceAt({ row, col })}
            type="button"
            tabIndex={sameCell(active, { row, col }) ? 0 : -1}
            aria-label={describeCell(board, { row, col })}
            onFocus={() => setActive({ row, col })}
            onClick={() => onPick(choiceAt({ row, col }))}
          />
        )),
      )}
    </fieldset>
  );
}
