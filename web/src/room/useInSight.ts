import { useLayoutEffect } from "preact/hooks";
import { asksAboutText } from "../lesson/words";
import type { Session } from "../session";
import { show, showTask } from "../ui/scroll";

interface Moment {
  /** Differs for each poll that opens, and is false while none is open. */
  round?: string | number | false;
  reviewing: boolean;
  hinting: boolean;
}

/** Scrolls the room to what matters now, wherever it was left. */
export function useInSight({ state, hosting, seated }: Session, { round, reviewing, hinting }: Moment): void {
  const { poll, lesson } = state;

  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!hosting && state.challenge) showTask(".room-controls");
  }, [seated && !hosting, state.breakout?.id, lesson?.step, reviewing]);

  useLayoutEffect(() => {
    if (!round || reviewing) return;
    scrollTo(0, 0);
    if (hosting) return;
    // Code can fill a phone's screen, and hide that its question has opened.
    if (asksAboutText(state)) show(".card.poll");
    else showTask(".poll-choices");
  }, [round, reviewing]);

  // A student may have scrolled far down to their choice, and the verdict is above the first.
  const revealed = !hosting && poll?.open === false && poll.kind !== "move" && poll.id;
  useLayoutEffect(() => {
    if (revealed) show(".poll-verdict");
  }, [revealed]);

  // A host's tools are below the board. A new game, the end of one and a hint's route are worth coming back up for.
  useLayoutEffect(() => {
    if (!lesson) show(".stage");
  }, [state.began, state.status]);
  useLayoutEffect(() => {
    if (hinting) show(".stage");
  }, [hinting]);
}
