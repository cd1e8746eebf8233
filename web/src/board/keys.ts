import { useLayoutEffect, useRef } from "preact/hooks";
import { stepFrom } from "../art/cells";
import { artOf, eventArt } from "../games";
import type { Board, GameEvent, Move } from "../protocol";
import { isComposing } from "../ui/composing";

export const arrowMoves: Record<string, Move> = { ArrowUp: "w", ArrowLeft: "a", ArrowDown: "s", ArrowRight: "d" };

/** By position, so that they form the same cross on every keyboard layout. */
const letterMoves: Record<string, Move> = { KeyW: "w", KeyA: "a", KeyS: "s", KeyD: "d" };

/** A held key repeats no faster than this, which keeps it well inside the server's rate limit. */
const REPEAT_MS = 110;

const typesText = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
const usesArrows = "[type=radio], [type=range], [role=tab], [role=slider]";

function moveFor(event: KeyboardEvent): Move | undefined {
  if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey || isComposing(event)) return undefined;
  const inside = (selector: string) => event.target instanceof Element && event.target.closest(selector);
  if (inside(typesText) || document.querySelector("dialog[open]")) return undefined;
  return letterMoves[event.code] ?? (inside(usesArrows) ? undefined : arrowMoves[event.key]);
}

/** The game that the keys move in, and what last happened there. */
interface Course {
  board: Board;
  events?: GameEvent[];
}

function safeToRepeat({ board }: Course, move: Move): boolean {
  const { player } = board.pieces;
  return !!player && !artOf(board.game).risky?.(board, stepFrom(player, move));
}

/**
 * Calls onMove for WASD and the arrows, anywhere on the page that does not need those keys itself. A held key repeats
 * only on a course. It waits for the promise of each move, so that it judges the next on the true board, and it stops
 * for good at a risk, at harm, and at a move that gives no answer.
 */
export function useMoveKeys(onMove: ((move: Move) => unknown) | undefined, course?: Course) {
  const latest = useRef({ onMove, course });
  latest.current = { onMove, course };
  const stopped = useRef(true);

  useLayoutEffect(() => {
    const hurt = course?.events?.some(({ type }) => eventArt(course.board.game, type)?.burst?.hurts);
    if (hurt || !course) stopped.current = true;
  }, [course?.events, !course]);

  useLayoutEffect(() => {
    let lastMove = 0;
    let unanswered = 0;
    async function onKeyDown(event: KeyboardEvent) {
      const { onMove, course } = latest.current;
      const move = onMove && moveFor(event);
      if (!move) return;
      event.preventDefault();
      if (event.repeat && (unanswered > 0 || event.timeStamp - lastMove < REPEAT_MS)) return;
      stopped.current = event.repeat && (stopped.current || !course || !safeToRepeat(course, move));
      if (stopped.current) return;
      lastMove = event.timeStamp;
      unanswered++;
      if (!(await onMove(move))) stopped.current = true;
      unanswered--;
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
