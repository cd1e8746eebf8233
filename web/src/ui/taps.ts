// A finger is already on its way when the page changes under it. These keep that tap from doing something else.
import { useEffect, useState } from "preact/hooks";

/** Two touches this close in time and place are one double tap. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

const CONTROLS = "button, a, label, summary";

/**
 * Drops the second click of a double click or tap, on whatever control it lands, but for a second press of one
 * that is marked data-repeats. Call it once for the page.
 */
export function ignoreSecondTaps(): void {
  let touch = false;
  let pressed = false;
  let last: { event: MouseEvent; control: Element | null } | undefined;
  const notePointer = (event: PointerEvent) => {
    touch = event.pointerType === "touch";
    pressed = true;
  };

  // Safari does not count a finger's taps in `detail`.
  const follows = (event: MouseEvent, first: MouseEvent) =>
    event.detail > 1 ||
    (touch &&
      event.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP_PX);

  function isSecond(event: MouseEvent, control: Element | null) {
    const repeats = last?.control?.hasAttribute("data-repeats") && control?.hasAttribute("data-repeats");
    return control && last && !repeats && follows(event, last.event) && event.timeStamp - last.event.timeStamp < 1_000;
  }

  function onClick(event: MouseEvent) {
    // Only a press's own click is judged: not a key's, nor the one that a label passes on to its input.
    if (!pressed || event.detail === 0 || !(event.target instanceof Element)) return;
    pressed = false;
    const control = event.target.closest(CONTROLS);
    if (isSecond(event, control)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { event, control };
    }
  }

  // The move pad acts as the finger lifts, and has no click. A second tap is kept from it, to be dropped as a click.
  let lift: PointerEvent | undefined;
  function onTouchEnd(event: TouchEvent) {
    const control = event.target instanceof Element && event.target.closest(".move-pad button");
    if (!lift || !control) return;
    if (isSecond(lift, control)) event.stopPropagation();
    else last = { event: lift, control };
  }

  addEventListener("pointerdown", notePointer, true);
  addEventListener("pointerup", (event) => (lift = event), true);
  addEventListener("touchend", onTouchEnd, true);
  addEventListener("click", onClick, true);
}

/**
 * True for a moment after a control appears, or after what it acts on changes. Calling `prolong` starts the moment
 * again, so that someone who is still tapping away never gets through.
 */
export function useHeldBack(ms: number, target?: unknown): [held: boolean, prolong: () => void] {
  const [tries, setTries] = useState(0);
  const [settled, settle] = useState<{ target: unknown }>();
  useEffect(() => {
    if (ms === 0) return;
    const timer = setTimeout(() => settle({ target }), ms);
    return () => clearTimeout(timer);
  }, [ms, target, tries]);
  return [ms > 0 && (!settled || settled.target !== target), () => setTries(tries + 1)];
}
