import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { placeAt, range } from "../art/cells";
import { currentArrow } from "../art/parts";
import { artOf } from "../games";
import { currentOf, flows } from "../games/current";
import type { Board, Cell } from "../protocol";
import { motionAllowed } from "./motion";
import { paintGround, resetCanvas } from "./paint";
import { SpriteView } from "./SpriteView";
import { playSlide, type Slide } from "./slide";
import "./Currents.css";

interface Props {
  board: Board;
  /** A cell's side in CSS pixels. */
  cell: number;
  slide?: Slide;
}

/** The ground of a board whose rows flow, in place of Ground. Such a board is small enough to be drawn whole. */
export function FlowingGround(props: Props) {
  const { board } = props;
  const rows = range(0, board.height);
  return (
    <>
      <div class="board-ground">
        {rows.map((row) => (
          <Strip key={row} {...props} row={row} />
        ))}
      </div>
      {rows.flatMap((row) => {
        const way = currentOf(board, row);
        return (way ? [0, board.width - 1] : []).map((col) => (
          <div key={`${row} ${col}`} class="on-cell" style={placeAt({ row, col })}>
            <SpriteView sprite={currentArrow(way, col)} />
          </div>
        ));
      })}
    </>
  );
}

/** One row, with a cell to spare at each end, so that what wraps is seen to leave and to arrive. */
function Strip({ board, cell, slide, row }: Props & { row: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = Math.round(cell * devicePixelRatio);
  const way = currentOf(board, row);
  const cells = board.width + 2;

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const area = { top: row, bottom: row + 1, left: -1, right: board.width + 1 };
    paintGround(resetCanvas(canvas.current, cells * size, size), board, area, size);
  }, [board.rows[row], way && board.stats.turns, size]);

  useLayoutEffect(() => {
    if (!canvas.current || !slide || !way || !motionAllowed()) return;
    const motion = playSlide(canvas.current, slide, { row: 0, col: 0 }, way);
    return () => motion.cancel();
  }, [slide]);

  return (
    <canvas ref={canvas} style={{ ...placeAt({ row, col: -1 }), width: `${cells * cell}px`, height: `${cell}px` }} />
  );
}

/** A piece's picture again, a board's width away and so out of sight, until a slide takes the piece round a side. */
export function Twin({ board, at, children }: { board: Board; at: Cell; children: ComponentChildren }) {
  const side = Number(at.col < 2) - Number(at.col >= board.width - 2);
  if (!side || !flows(board)) return null;
  return (
    <div class="on-cell" style={placeAt({ row: 0, col: side * board.width })}>
      {children}
    </div>
  );
}

/** An editor's way to start and stop the rows, in a game where they can flow. */
export function CurrentSwitch({ board, onCommand }: { board: Board; onCommand: (text: string) => unknown }) {
  const { currents } = artOf(board.game);
  if (!currents) return null;
  return (
    <label class="check small">
      <input
        type="checkbox"
        checked={flows(board)}
        onClick={(event) => {
          // The tick follows the room, which may refuse.
          event.preventDefault();
          onCommand(flows(board) ? currents.stop : currents.start);
        }}
      />
      {currents.label}
    </label>
  );
}
