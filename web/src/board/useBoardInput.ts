import type { TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { nearestOnBoard, sameCell, stepFrom } from "../art/cells";
import type { Tool } from "../art/types";
import { isSteered, moveToward } from "../games/moves";
import type { Board, Cell } from "../protocol";
import { arrowKeys } from "./keys";
import type { Layout } from "./layout";
import { extendStroke, type Stroke } from "./stroke";
import type { Camera } from "./useCamera";

interface Setup {
  board: Board;
  layout: Layout;
  camera: Camera;
  tool?: Tool;
  editing: boolean;
  /** Set while cells can be chosen, to edit or to point at. */
  onStroke?: (stroke: Stroke) => void;
  onMove?: (text: string) => void;
}

/** Where a press began, and how far the board had scrolled by then. */
interface Press {
  x: number;
  y: number;
  left: number;
  top: number;
  /** It uses the tool even on a board that a drag would pan. */
  paints: boolean;
  /** It has become a swipe or a pan. */
  spent?: boolean;
}

type Pointing = TargetedPointerEvent<HTMLElement>;

/** Travel in CSS pixels that makes a press a swipe, or a pan. */
const SWIPE = 22;
const PAN = 6;

/** Turns the pointer and the keyboard into strokes, swipes and pans. */
export function useBoardInput({ board, layout, camera, tool, editing, onStroke, onMove }: Setup) {
  const [hover, setHover] = useState<Cell>();
  const [cursor, setCursor] = useState<Cell>();
  const [shownStroke, showStroke] = useState<Stroke>();
  // Events can come faster than renders, so handlers read the stroke from here.
  const stroke = useRef<Stroke | undefined>(undefined);
  const press = useRef<Press | undefined>(undefined);
  const steers = !!onMove && isSteered(board.game);
  const swipes = steers && !onStroke && !editing;
  const start = board.pieces.player ?? { row: 0, col: 0 };

  function setStroke(next: Stroke | undefined) {
    stroke.current = next;
    showStroke(next);
  }

  function cancel() {
    press.current = undefined;
    setStroke(undefined);
  }

  function finish() {
    if (stroke.current) onStroke?.(stroke.current);
    cancel();
  }

  useEffect(() => setStroke(undefined), [tool, board.width, board.height]);

  function cellUnder({ currentTarget, clientX, clientY }: Pointing): Cell | undefined {
    const { left, top } = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - left - layout.gutter, clientY - top - layout.gutter];
    if (x < 0 || y < 0 || x >= layout.width || y >= layout.height) return undefined;
    const index = (offset: number) => Math.floor(offset / layout.cell);
    return nearestOnBoard(board, { row: index(y + currentTarget.scrollTop), col: index(x + currentTarget.scrollLeft) });
  }

  function onPointerDown(event: Pointing) {
    if (event.button !== 0 || !event.isPrimary) return cancel();
    const { scrollLeft: left, scrollTop: top } = event.currentTarget;
    press.current = { x: event.clientX, y: event.clientY, left, top, paints: event.shiftKey && !!tool?.drag };
    event.currentTarget.setPointerCapture(event.pointerId);
    const cell = cellUnder(event);
    setCursor(undefined);
    setStroke(cell && onStroke && [cell]);
  }

  function onPointerMove(event: Pointing) {
    const cell = cellUnder(event);
    if (event.pointerType !== "touch" && !sameCell(cell, hover)) setHover(cell);
    const pressed = press.current;
    if (!pressed || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - pressed.x, event.clientY - pressed.y];
    const pans = event.pointerType === "mouse" ? !pressed.paints : !swipes;
    if (layout.scrolls && pans) {
      if (!pressed.spent && Math.hypot(dx, dy) < PAN) return;
      pressed.spent = true;
      setStroke(undefined);
      // The browser pans for a finger.
      if (event.pointerType === "mouse") event.currentTarget.scrollTo(pressed.left - dx, pressed.top - dy);
    } else if (swipes) {
      if (pressed.spent || Math.hypot(dx, dy) < SWIPE) return;
      pressed.spent = true;
      const direction = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up";
      const move = moveToward(board.game, direction);
      if (move && !camera.regain()) onMove?.(move);
    } else if (stroke.current && cell && !sameCell(cell, stroke.current.at(-1))) {
      setStroke(extendStroke(tool, stroke.current, cell));
    }
  }

  function moveCursor(to: Cell) {
    const cell = nearestOnBoard(board, to);
    setCursor(cell);
    camera.show(cell);
    if (stroke.current) setStroke(extendStroke(tool, stroke.current, cell));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const direction = arrowKeys[event.key];
    // The arrows are the player's, unless Shift is down or the keyboard came here to choose a cell.
    if (direction && (!steers || event.shiftKey || (onStroke && cursor)))
      moveCursor(stepFrom(cursor ?? hover ?? start, direction));
    else if (event.key === "Escape" && stroke.current) cancel();
    else if ((event.key === "Enter" || event.key === " ") && onStroke && cursor) {
      // A span takes two presses, one at each end.
      const opensSpan = tool?.drag === "span" && !stroke.current;
      if (!event.repeat) {
        setStroke(stroke.current ?? [nearestOnBoard(board, cursor)]);
        if (!opensSpan) finish();
      }
    } else return;
    event.preventDefault();
  }

  const active = cursor ? nearestOnBoard(board, cursor) : undefined;
  const aim = active ?? (hover && nearestOnBoard(board, hover));
  const ownsTouch = swipes || (!!tool?.drag && !layout.scrolls);
  return {
    /** The keyboard's cell. */
    cursor: active,
    /** The cell that the keyboard or the mouse is on. */
    aim,
    /** What would be chosen if the press ended, or came, now. */
    stroke: onStroke && (shownStroke ?? (aim && ([aim] satisfies Stroke))),
    /** Whether a finger on the board is ours, and not the browser's to scroll with. */
    ownsTouch,
    handlers: {
      onPointerDown,
      onPointerMove,
      onKeyDown,
      // Letting go off the board is the way to back out of an edit.
      onPointerUp: (event: Pointing) => (press.current && cellUnder(event) ? finish() : cancel()),
      // Despite touch-action, Chromium ends a quick drag with an unseen fling, which swallows the next tap.
      onTouchMove: (event: TouchEvent) => ownsTouch && event.cancelable && event.preventDefault(),
      onPointerCancel: cancel,
      onPointerLeave: () => setHover(undefined),
      onFocus({ currentTarget }: { currentTarget: HTMLElement }) {
        if (!press.current && !swipes && currentTarget.matches(":is(:focus-visible)")) setCursor(start);
      },
      onBlur() {
        setCursor(undefined);
        cancel();
      },
    },
  };
}
