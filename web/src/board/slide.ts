// A move on flowing rows is shown in the order of its rules: the pieces step, and then the rows slide with all that is on them.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { distance, isDirection, nearestOnBoard, stepFrom } from "../art/cells";
import { carried, currentOf, drifted, flows } from "../games/current";
import type { Board, Cell, GameEvent } from "../protocol";
import { STEP_MS } from "./motion";

/** How long the step and the slide take together. Currents.css waits as long before it shows what they led to. */
const MOVE_MS = 320;
const STEPPED = STEP_MS / MOVE_MS;

/** One move between two flowing boards, which is taken back if the earlier is the one on show. */
export interface Slide {
  earlier: Board;
  later: Board;
  back: boolean;
  /** Where the player landed, and how many columns the row then carried them. */
  landed: Cell;
  carry: number;
}

/** The move that led to the board, if it is one move from the last. Each is a new object. */
export function useSlide(board: Board, events: GameEvent[] = []): Slide | undefined {
  const shown = useRef(board);
  useLayoutEffect(() => {
    shown.current = board;
  });
  return useMemo(() => {
    const moves = Number(board.stats.turns) - Number(shown.current.stats.turns);
    const back = moves < 0;
    const [earlier, later] = back ? [board, shown.current] : [shown.current, board];
    const [from, to] = [earlier.pieces.player, later.pieces.player];
    if (Math.abs(moves) !== 1 || !flows(earlier) || !flows(later) || !from || !to) return undefined;
    const move = back ? undefined : events.map(({ type }) => type).find(isDirection);
    const landed = nearestOnBoard(
      board,
      move
        ? stepFrom(from, move)
        : { row: to.row, col: to.row === from.row ? to.col - currentOf(board, to.row) : from.col },
    );
    return { earlier, later, back, landed, carry: carried(board, landed).col - landed.col };
  }, [board.stats.turns, flows(board)]);
}

/**
 * Animates an element that is already where the move leaves it, or where it began if it is taken back.
 * It steps by so many cells, and then slides by so many columns. A hopper leaves the ground as it steps.
 */
export function playSlide(element: Element, { back }: Slide, step: Cell, slides: number, hops = false): Animation {
  const origin = back ? { row: 0, col: 0 } : { row: step.row, col: step.col + slides };
  const at = (row: number, col: number, scale = 1) =>
    `translate(calc(${col - origin.col} * var(--cell)), calc(${row - origin.row} * var(--cell))) scale(${scale})`;
  const airborne = hops && (step.row !== 0 || step.col !== 0);
  return element.animate(
    [
      { transform: at(0, 0) },
      { transform: at(step.row / 2 - (airborne ? 0.16 : 0), step.col / 2, airborne ? 1.12 : 1), offset: STEPPED / 2 },
      { transform: at(step.row, step.col), offset: STEPPED, easing: "ease-in-out" },
      { transform: at(step.row, step.col + slides) },
    ],
    { duration: MOVE_MS, direction: back ? "reverse" : "normal" },
  );
}

/** Animates a piece through a move, unless one step and the slide do not account for where it went. */
export function ride(element: Element, slide: Slide, id: string): Animation | undefined {
  const [from, to] = [slide.earlier.pieces[id], slide.later.pieces[id]];
  if (!from || !to) return undefined;
  const isPlayer = id === "player";
  const landed = isPlayer ? slide.landed : drifted(slide.later, to, -1);
  const slides = isPlayer ? slide.carry : currentOf(slide.later, to.row);
  const ended = { row: landed.row, col: landed.col + slides };
  if (distance(from, landed) > 1 || (isPlayer && distance(ended, to) > 0)) return undefined;
  return playSlide(element, slide, { row: landed.row - from.row, col: landed.col - from.col }, slides, isPlayer);
}
