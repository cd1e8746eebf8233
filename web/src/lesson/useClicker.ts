import { useEffect, useRef } from "preact/hooks";
import type { Lesson } from "../protocol/lesson";
import type { Session } from "../session";
import { toastError } from "../ui/toast";

/** A clicker's contacts bounce, and a finger presses a key twice. Neither may reveal a question as it opens. */
const SETTLE_MS = 400;

const FORWARD = ["PageDown"];
const BACK = ["PageUp"];

/** For the one button, on which Enter held down would run through the whole lesson. */
export function ignoreRepeats(event: KeyboardEvent) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

/** Keeps the one button busy for a moment after a key has pressed it. A double click or tap is dropped elsewhere. */
export function settling(press: MouseEvent, sent: Promise<unknown>) {
  return press.detail > 0 ? sent : Promise.all([sent, new Promise((resolve) => setTimeout(resolve, SETTLE_MS))]);
}

/** Why a step back would lose something just now. */
export function whyNotBack({ next, step }: Lesson): string | undefined {
  if (next === "reveal") return "Reveal or cancel the open question first.";
  if (next === "stop") return "Call the class back first.";
  return step === 1 ? "This is the first step." : undefined;
}

/**
 * Lets a presenter's clicker run the lesson. Most send Page Down and Page Up. The others send arrows, which count
 * only where they move no player.
 */
export function useClicker(session: Session, { arrows = false } = {}) {
  const latest = useRef(session);
  latest.current = session;

  useEffect(() => {
    const forward = arrows ? [...FORWARD, "ArrowRight", "ArrowDown"] : FORWARD;
    const back = arrows ? [...BACK, "ArrowLeft", "ArrowUp"] : BACK;
    let readyAt = 0;

    async function onKeyDown(event: KeyboardEvent) {
      const { state, hosting, send } = latest.current;
      const { lesson } = state;
      const busy = event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]");
      if (!hosting || lesson?.pace !== "class" || busy || ![...forward, ...back].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat || event.timeStamp < readyAt) return;
      const obstacle = back.includes(event.key) && whyNotBack(lesson);
      if (obstacle) return toastError(obstacle);
      readyAt = Number.POSITIVE_INFINITY;
      await send(back.includes(event.key) ? { type: "lesson_go", step: lesson.step - 1 } : { type: "lesson_next" });
      readyAt = event.timeStamp + SETTLE_MS;
    }

    // It goes first, because the board and the list of steps have uses of their own for these keys.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [arrows]);
}
