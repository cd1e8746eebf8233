import { useMemo } from "preact/hooks";
import { MiniBoard } from "../board/MiniBoard";
import { artOf } from "../games";
import type { Board, Cell } from "../protocol";
import type { Side } from "../protocol/compare";

interface Props {
  game: string;
  side: Side;
  ground?: string[];
  marks: Cell[];
  label: string;
}

/** The text of each cell, row by row. */
export const cellsOf = ({ board = [], cells }: Side) => cells ?? board.map((glyphs) => [...glyphs]);

/** A piece stands on the true ground whatever that is, so a bug on water is drawn on water. */
function boardOf(game: string, side: Side, ground: string[] = []): Board {
  const texts = cellsOf(side);
  const board: Board = {
    game,
    status: "playing",
    height: texts.length,
    width: texts[0]?.length ?? 0,
    rows: {},
    cells: side.cells && Object.fromEntries(side.cells.entries()),
    pieces: {},
    stats: {},
  };
  side.board?.forEach((glyphs, row) => {
    board.rows[row] = glyphs.replace(/./g, (glyph, col: number) => {
      if (!artOf(game).pieces[glyph]) return glyph;
      board.pieces[`${row} ${col}`] = { glyph, row, col };
      return ground[row]?.[col] ?? " ";
    });
  });
  return board;
}

/** A board as a console printed it, which need not be one that the rules allow. */
export function PrintedBoard({ game, side, ground, marks, label }: Props) {
  const board = useMemo(() => boardOf(game, side, ground), [game, side, ground]);
  const rows = side.board ?? cellsOf(side).map((texts) => texts.map((text) => text.trim() || "blank").join(", "));
  const { width, height } = board;
  return (
    <div class="printed-board" style={{ aspectRatio: `${width} / ${height}`, maxWidth: `${(26 * width) / height}rem` }}>
      <MiniBoard board={board} label={`${label}: ${rows.join(" / ")}`} />
      {marks.map(({ row, col }) => (
        <span
          key={`${row} ${col}`}
          class="printed-mark"
          style={{
            top: `${(100 * row) / height}%`,
            left: `${(100 * col) / width}%`,
            width: `${100 / width}%`,
            height: `${100 / height}%`,
          }}
        />
      ))}
    </div>
  );
}
