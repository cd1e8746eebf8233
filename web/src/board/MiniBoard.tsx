import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { box } from "../art/shapes";
import { programOf } from "../games/catalogue";
import { getGames } from "../net/api";
import type { Board } from "../protocol";
import { useLoaded } from "../ui/useLoaded";
import { paintBoard, resetCanvas } from "./paint";
import "./MiniBoard.css";

interface Props {
  board: Board;
  /** Without one the picture is decorative. */
  label?: string;
  /** Painted off screen too, for a page that may be printed. */
  eager?: boolean;
}

/** A still picture of a whole board. Off screen it holds no bitmap and paints nothing, so a page can have hundreds. */
export function MiniBoard({ board, label, eager }: Props) {
  const frame = useRef<HTMLSpanElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [onScreen, setOnScreen] = useState(false);
  // The looks of a program's cells come with the catalogue.
  useLoaded(getGames);

  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => setOnScreen(!!entries.at(-1)?.isIntersecting), {
      rootMargin: "200px",
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!frame.current || !canvas.current) return;
    if (!onScreen && !eager) {
      Object.assign(canvas.current, { width: 0, height: 0 });
      return;
    }
    const { clientWidth, clientHeight } = frame.current;
    const size = Math.ceil(Math.min(clientWidth / board.width, clientHeight / board.height) * devicePixelRatio) || 1;
    const [width, height] = [board.width * size, board.height * size];
    const context = resetCanvas(canvas.current, width, height);
    context.clip(new Path2D(box(0, 0, width, height, Math.min(width, height) / 20)));
    paintBoard(context, board, size);
  }, [board, onScreen, programOf(board.game)]);

  return (
    <span ref={frame} class="mini-board" role="img" aria-label={label} aria-hidden={!label}>
      <canvas ref={canvas} />
    </span>
  );
}
