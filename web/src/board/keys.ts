import { useLayoutEffect, useRef } from "preact/hooks";
import type { Move } from "../protocol";

export const arrowMoves: Record<string, Move> = { ArrowUp: "w", ArrowLeft: "a", ArrowDown: "s", ArrowRight: "d" };

/** By position, so that they form the same cross on every keyboard layout. */
const letterMoves: Record<string, Move> = { KeyW: "w", KeyA: "a", KeyS: "s", KeyD: "d" };

/** A held key repeats no faster than this, which keeps it well inside the server's rate limit. */
const REPEAT_MS = 110;

// Safari ends the composition before it sends the key that ended it, and marks that key only with this code.
const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** A form's key handler that keeps the Enter which ends an IME composition from submitting it. */
export function ignoreComposingEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && isComposing(event)) event.preventDefault();
}

const typesText = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
const usesArrows = "[type=radio], [type=range], [role=tab], [role=slider]";

function moveFor(event: KeyboardEvent): Move | undefined {
  if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey || isComposing(event)) return undefined;
  const inside = (selector: string) => event.target instanceof Element && event.target.closest(selector);
  if (inside(typesText) || document.querySelector("dialog[open]")) return undefined;
  return letterMoves[event.code] ?? (inside(usesArrows) ? undefined : arrowMoves[event.key]);
}

/** Calls onMove for WASD and the arrows, anywhere on the page that does not need those keys itself. */
export function useMoveKeys(onMove: ((move: Move) => void) | undefined) {
  const handler = useRef(onMove);
  handler.current = onMove;

  useLayoutEffect(() => {
    let lastMove = 0;
    function onKeyDown(event: KeyboardEvent) {
      const move = handler.current && moveFor(event);
      if (!move) return;
      event.preventDefault();
      if (event.repeat && event.timeStamp - lastMove < REPEAT_MS) return;
      lastMove = event.timeStamp;
      handler.current?.(move);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
