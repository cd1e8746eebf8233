import { useMemo } from "preact/hooks";
import { MiniBoard } from "../board/MiniBoard";
import { artOf } from "../games";
import type { Board, Cell } from "../protocol";

interface Props {
  game: string;
  picture: string[];
  ground: string[];
  marks: Cell[];
  label: string;
}

/** A piece stands on the true ground whatever that is, so a bug on water is drawn on water. */
function boardOf(game: string, picture: string[], ground: string[]): Board {
  const board: Board = {
    game,
    status: "playing",
    height: picture.length,
    width: picture[0]?.length ?? 0,
    rows: {},
    pieces: {},
    stats: {},
  };
  picture.forEach((glyphs, row) => {
    board.rows[row] = glyphs.replace(/./g, (glyph, col: number) => {
      if (!artOf(game).pieces[glyph]) return glyph;
      board.pieces[`${row} ${col}`] = { glyph, row, col };
      return ground[row]?.[col] ?? " ";
    });
  });
  return board;
}

/** A board as a console printed it, which need not be one that the rules allow. */
export function PrintedBoard({ game, picture, ground, marks, label }: Props) {
  const board = useMemo(() => boardOf(game, picture, ground), [game, picture, ground]);
  const { width, height } = board;
  return (
    <div class="printed-board" style={{ aspectRatio: `${width} / ${height}`, maxWidth: `${(26 * width) / height}rem` }}>
      <MiniBoard board={board} label={`${label}: ${picture.join(" / ")}`} />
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
