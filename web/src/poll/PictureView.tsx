import { type ComponentChildren, createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { range } from "../art/cells";
import { MiniBoard } from "../board/MiniBoard";
import { firstOf } from "../games/catalogue";
import type { Board } from "../protocol";
import type { Picture } from "../protocol/poll";
import "./PictureView.css";

/** The strip for row and column numbers, in cells. */
const GUTTER = 0.7;

/** Set around pictures that are few enough to be painted all at once. */
export const Printable = createContext(false);

/** A picture as a board of its own, whose top left cell is row 0, column 0. */
export function boardOf(game: string, { top, left, rows, cells, pieces, status, flags }: Picture): Board {
  const moved = Object.entries(pieces).map(([id, piece]) => [
    id,
    { ...piece, row: piece.row - top, col: piece.col - left },
  ]);
  return {
    game,
    status,
    height: rows.length,
    width: rows[0]?.length ?? 0,
    rows: Object.fromEntries(rows.entries()),
    cells: cells && Object.fromEntries(cells.entries()),
    pieces: Object.fromEntries(moved),
    stats: flags ?? {},
    firstRow: top,
  };
}

interface Props {
  game: string;
  picture: Picture;
  /** Columns are numbered as well as rows. */
  numbered?: boolean;
  /** SVG to draw on top, in which a cell is a unit square at its own column and row. */
  marks?: ComponentChildren;
  /** Lies on the cells. */
  children?: ComponentChildren;
}

export function PictureView({ game, picture, numbered, marks, children }: Props) {
  const board = useMemo(() => boardOf(game, picture), [game, picture]);
  const eager = useContext(Printable);
  const { top, left } = picture;
  const above = numbered ? GUTTER : 0;
  const [width, height] = [board.width + GUTTER, board.height + above];
  const cells = { top: `${(100 * above) / height}%`, left: `${(100 * GUTTER) / width}%` };

  return (
    <span class="picture" style={{ "--aspect": width / height }}>
      <span class="picture-cells" style={cells}>
        <MiniBoard board={board} eager={eager} />
        <svg viewBox={`${left} ${top} ${board.width} ${board.height}`} aria-hidden="true">
          <g class="picture-numbers">
            {range(top, top + board.height).map((row) => (
              <text key={row} x={left - GUTTER / 2} y={row + 0.5} data-long={row > 99}>
                {row + firstOf(game)}
              </text>
            ))}
            {numbered &&
              range(left, left + board.width).map((col) => (
                <text key={`c${col}`} x={col + 0.5} y={top - GUTTER / 2}>
                  {col + firstOf(game)}
                </text>
              ))}
          </g>
          {marks}
        </svg>
        {children}
      </span>
    </span>
  );
}

/** Veils the rows on which all the pictures agree, so that the eye goes to where they differ. */
export function Agreement({ pictures }: { pictures: Picture[] }) {
  const [first] = pictures;
  if (!first) return null;
  const { top, left, rows } = first;
  const shown = (picture: Picture, row: number) =>
    Object.values(picture.pieces)
      .flatMap((piece) => (piece.row === row ? `${piece.col}${piece.glyph}${piece.facing}` : []))
      .sort()
      .join() + (picture.cells ?? picture.rows)[row - top];
  const agreed = range(top, top + rows.length).filter((row) =>
    pictures.every((other) => shown(other, row) === shown(first, row)),
  );
  if (agreed.length === rows.length) return null;
  return (
    <path class="picture-veil" d={agreed.map((row) => `M${left} ${row}h${rows[0]?.length}v1H${left}z`).join("")} />
  );
}
