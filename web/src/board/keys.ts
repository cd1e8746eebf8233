import { useLayoutEffect, useRef } from "preact/hooks";
import { stepFrom } from "../art/cells";
import { artOf, eventArt } from "../games";
import { moveToward } from "../games/moves";
import type { Board, Direction, GameEvent } from "../protocol";
import { isComposing } from "../ui/composing";
import { placeOfBoard, show } from "../ui/scroll";

export const arrowKeys: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowRight: "right",
};

/** By position, so that they form the same cross on every keyboard layout. */
const letterKeys: Record<string, Direction> = { KeyW: "up", KeyA: "left", KeyS: "down", KeyD: "right" };

/** A held key repeats no faster than this, which keeps it well inside the server's rate limit. */
const REPEAT_MS = 110;

const typesText = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
const usesArrows = "[type=radio], [type=range], [role=tab], [role=slider]";

const isInside = ({ target }: KeyboardEvent, selector: string) => target instanceof Element && target.closest(selector);

/** Whether a key is free for the game to use, and not for a shortcut, a text box or a dialog. */
export function isForPage(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey || isComposing(event)) return false;
  return !isInside(event, typesText) && !document.querySelector("dialog[open]");
}

function directionFor(event: KeyboardEvent): Direction | undefined {
  if (!isForPage(event)) return undefined;
  return letterKeys[event.code] ?? (isInside(event, usesArrows) ? undefined : arrowKeys[event.key]);
}

/** The game that the keys move in, and what last happened there. */
interface Course {
  board: Board;
  events?: GameEvent[];
}

function safeToRepeat({ board }: Course, direction: Direction): boolean {
  const { player } = board.pieces;
  return !!player && !artOf(board.game).risky?.(board, stepFrom(player, direction));
}

/**
 * Calls onMove with the game's move for WASD and the arrows, anywhere on the page that does not need those keys itself.
 * A held key repeats only on a course. It waits for the promise of each move, so that it judges the next on the true
 * board, and it stops for good at a risk, at harm, and at a move that gives no answer.
 */
export function useMoveKeys(game: string, onMove: ((text: string) => unknown) | undefined, course?: Course) {
  const latest = useRef({ game, onMove, course });
  latest.current = { game, onMove, course };
  const stopped = useRef(true);

  useLayoutEffect(() => {
    const hurt = course?.events?.some(({ type }) => eventArt(course.board.game, type)?.burst?.hurts);
    if (hurt || !course) stopped.current = true;
  }, [course?.events, !course]);

  useLayoutEffect(() => {
    let lastMove = 0;
    let unanswered = 0;
    async function onKeyDown(event: KeyboardEvent) {
      const { game, onMove, course } = latest.current;
      const direction = directionFor(event);
      const move = direction && moveToward(game, direction);
      if (!onMove || !direction || !move) return;
      event.preventDefault();
      // A key that was meant to scroll the page must not move a player who is above it.
      if ((placeOfBoard()?.bottom ?? 0) < 0) return show(".stage");
      if (event.repeat && (unanswered > 0 || event.timeStamp - lastMove < REPEAT_MS)) return;
      stopped.current = event.repeat && (stopped.current || !course || !safeToRepeat(course, direction));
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
