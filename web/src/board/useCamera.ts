import type { RefObject } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { type Area, clamp } from "../art/cells";
import type { Board, Cell } from "../protocol";
import { BLOCK } from "./Ground";
import type { Layout } from "./layout";
import { motionAllowed } from "./motion";

export interface Camera {
  /** The blocks of ground in view or nearly so. */
  area: Area;
  /** For the overview's box around the view, which is moved on every frame without a render. */
  viewfinder: RefObject<HTMLElement | null>;
  /** How far it had scrolled at the last render, in CSS pixels. */
  offset: { x: number; y: number };
  /** The view is at the board's top right, where scrolling cannot bring a cell out from under the overview. */
  cornered: boolean;
  following: boolean;
  follow(): void;
  /** Brings a cell into view, and stops following if that took a scroll. */
  show(cell: Cell): void;
  /** Puts a point of the board, given in shares of its width and height, in the middle of the view. */
  travel(across: number, down: number): void;
  /** Nobody steps blind. If the player is out of view, this brings them back and reports that it had to. */
  regain(): boolean;
  onScroll(): void;
}

/** The share of the view on each side that a followed cell is kept out of. */
const FOLLOW_MARGIN = 0.38;
/** The same for a cell that is shown, which keeps it clear of the overview. */
const SHOW_MARGIN = 0.28;
const GLIDE_MS = 110;

/** Scrolls a large board after its player, until someone scrolls it by hand. */
export function useCamera(scroller: RefObject<HTMLElement | null>, board: Board, layout: Layout): Camera {
  const { cell, width, height } = layout;
  const { player } = board.pieces;
  const [following, setFollowing] = useState(true);
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  const drawn = useRef("");
  // Where the view is known to be, and at what scale. A scroll to anywhere else was a person's.
  const view = useRef({ x: 0, y: 0, cell, width, height });
  const viewfinder = useRef<HTMLElement>(null);
  const glide = useRef(0);

  function areaInView(): Area {
    const span = (offset: number, length: number, cells: number): [number, number] => {
      const end = Math.min(Math.ceil(((offset + length) / cell + 2) / BLOCK) * BLOCK, cells);
      return [clamp(Math.floor(Math.min(offset / cell - 2, end - 1) / BLOCK) * BLOCK, 0, cells), end];
    };
    const [top, bottom] = span(view.current.y, height, board.height);
    const [left, right] = span(view.current.x, width, board.width);
    return { top, left, bottom, right };
  }

  function isCornered(): boolean {
    const near = (distance: number, range: number) => distance <= Math.min(Math.max(width, height) / 4, range / 2);
    const range = board.width * cell - width;
    return near(range - view.current.x, range) && near(view.current.y, board.height * cell - height);
  }

  const drawing = () => [...Object.values(areaInView()), isCornered()].join();

  function record({ scrollLeft: x, scrollTop: y }: HTMLElement) {
    view.current = { x, y, cell, width, height };
    viewfinder.current?.style.setProperty("transform", `translate(${(x / width) * 100}%, ${(y / height) * 100}%)`);
    if (drawing() !== drawn.current) render();
  }

  function jumpTo(x: number, y: number) {
    if (!scroller.current) return;
    scroller.current.scrollTo(x, y);
    record(scroller.current);
  }

  /** Scrolls just enough to keep a cell out of the margins, and reports whether that was any distance. */
  function bringIn(target: Cell, margin: number, smoothly: boolean): boolean {
    const aim = (offset: number, index: number, length: number, cells: number) => {
      const middle = (index + 0.5) * cell;
      const edge = Math.max(length * margin, cell / 2);
      return clamp(clamp(offset, middle + edge - length, middle - edge), 0, cells * cell - length);
    };
    const { x, y } = view.current;
    const [dx, dy] = [aim(x, target.col, width, board.width) - x, aim(y, target.row, height, board.height) - y];
    cancelAnimationFrame(glide.current);
    if (Math.hypot(dx, dy) < 1) return false;
    const duration = smoothly && motionAllowed() ? GLIDE_MS + Math.min(Math.hypot(dx, dy), 200) : 0;
    const start = performance.now();
    const frame = () => {
      const left = duration && Math.max(1 - (performance.now() - start) / duration, 0) ** 2;
      jumpTo(x + dx * (1 - left), y + dy * (1 - left));
      if (left > 0) glide.current = requestAnimationFrame(frame);
    };
    frame();
    return true;
  }

  // Zooming and resizing keep the middle of the view where it was.
  useLayoutEffect(() => {
    const old = view.current;
    const scale = cell / old.cell;
    jumpTo((old.x + old.width / 2) * scale - width / 2, (old.y + old.height / 2) * scale - height / 2);
    if (following && player) bringIn(player, 0.5, false);
    return () => cancelAnimationFrame(glide.current);
  }, [cell, width, height, board.width, board.height]);

  useLayoutEffect(() => {
    if (following && player) bringIn(player, FOLLOW_MARGIN, true);
  }, [following, player?.row, player?.col]);

  // After a zoom this is out of date until the view has moved, and record() then sees that it is.
  const area = areaInView();
  drawn.current = drawing();

  return {
    area,
    viewfinder,
    offset: view.current,
    cornered: isCornered(),
    following,
    follow: () => setFollowing(true),
    show(target) {
      if (bringIn(target, SHOW_MARGIN, true)) setFollowing(false);
    },
    travel(across, down) {
      cancelAnimationFrame(glide.current);
      setFollowing(false);
      jumpTo(across * board.width * cell - width / 2, down * board.height * cell - height / 2);
    },
    regain() {
      if (following || !player || !layout.scrolls) return false;
      const [x, y] = [(player.col + 0.5) * cell - view.current.x, (player.row + 0.5) * cell - view.current.y];
      const lost = x < 0 || y < 0 || x > width || y > height;
      if (lost) setFollowing(true);
      return lost;
    },
    onScroll() {
      const element = scroller.current;
      if (!element || (element.scrollLeft === view.current.x && element.scrollTop === view.current.y)) return;
      cancelAnimationFrame(glide.current);
      setFollowing(false);
      record(element);
    },
  };
}
