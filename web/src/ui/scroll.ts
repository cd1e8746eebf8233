// On a phone a room is one long column, so what matters can be above or below the screen.

const MARGIN_PX = 8;

export const placeOf = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();

export const placeOfBoard = () => placeOf(".stage [role=grid]");

export const show = (selector: string) => document.querySelector(selector)?.scrollIntoView({ block: "nearest" });

/** Scrolls the end of one part up above a floor, but no further than keeps the start of another on the screen. */
export function showFromTo(from: string, to: string, floor = innerHeight): void {
  const [first, last] = [placeOf(from), placeOf(to)];
  if (!first) return;
  const covered = Math.max(0, (last ?? first).bottom + MARGIN_PX - floor);
  scrollBy(0, Math.min(covered, first.top - MARGIN_PX));
}

/** The header makes way for the controls of a student's question or challenge. A code yet to be noted does not. */
export const showTask = (controls: string) => showFromTo(".first-sight, .lesson-card, .stage", controls);
