import { useLayoutEffect, useRef } from "preact/hooks";
import { type Area, range } from "../art/cells";
import { programOf } from "../games/catalogue";
import type { Board } from "../protocol";
import { paintGround, resetCanvas, showsSecrets } from "./paint";

/** The ground is painted in square blocks of this many cells a side, and only those in view exist. */
export const BLOCK = 10;

interface Props {
  board: Board;
  /** Starts on a block's corner. */
  area: Area;
  /** A cell's side in CSS pixels. */
  cell: number;
}

export function Ground({ board, area, cell }: Props) {
  const starts = (from: number, to: number) => range(from / BLOCK, Math.ceil(to / BLOCK)).map((block) => block * BLOCK);
  return (
    <div class="board-ground">
      {starts(area.top, area.bottom).flatMap((top) =>
        starts(area.left, area.right).map((left) => {
          const [bottom, right] = [Math.min(top + BLOCK, board.height), Math.min(left + BLOCK, board.width)];
          return <Block key={`${top}-${left}`} board={board} area={{ top, left, bottom, right }} cell={cell} />;
        }),
      )}
    </div>
  );
}

function Block({ board, area, cell }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { top, left, bottom, right } = area;
  const size = Math.round(cell * devicePixelRatio);
  // A tile's look depends on its neighbours, so the cells around the block count too.
  const glyphs = range(top - 1, bottom + 1)
    .map((row) => (board.cells ?? board.rows)[row]?.slice(Math.max(left - 1, 0), right + 1))
    .join();

  useLayoutEffect(() => {
    if (!canvas.current) return;
    paintGround(resetCanvas(canvas.current, (right - left) * size, (bottom - top) * size), board, area, size);
  }, [glyphs, size, board.game, programOf(board.game), showsSecrets(board)]);

  const style = {
    top: `${top * cell}px`,
    left: `${left * cell}px`,
    width: `${(right - left) * cell}px`,
    height: `${(bottom - top) * cell}px`,
  };
  return <canvas ref={canvas} style={style} />;
}
