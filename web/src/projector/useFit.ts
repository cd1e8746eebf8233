import { useLayoutEffect, useRef } from "preact/hooks";

const scales = (from: number, count: number) => Array.from({ length: count }, (_, step) => from - step * 0.025);

/** What a card tries, in order: sizes that a hall can read, and then smaller ones. In each, whole lines of code come first. */
const TRIES = [scales(1, 12), scales(0.7, 9)].flatMap((sizes) =>
  [false, true].flatMap((wraps) => sizes.map((scale) => ({ wraps, scale }))),
);
/** A board with less of the screen's height than this is too small to be of use. */
const LEAST_BOARD = 0.3;

const overflows = (box: Element) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function fit(screen: HTMLElement) {
  for (const card of screen.querySelectorAll<HTMLElement>(".lesson-card, .poll.choice")) {
    for (const { wraps, scale } of TRIES) {
      card.dataset.wraps = String(wraps);
      card.style.setProperty("--fit", String(scale));
      if (![card, ...card.querySelectorAll("pre, table")].some(overflows)) break;
    }
  }
  const board = screen.querySelector<HTMLElement>(".stage");
  if (board) board.dataset.squeezed = String(board.clientHeight < innerHeight * LEAST_BOARD);
}

/** Nobody scrolls a projector, so this shrinks a lesson's words until they all show. It looks again when `shown` changes. */
export function useFit(shown: unknown[]) {
  const screen = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const refit = () => screen.current && fit(screen.current);
    refit();
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  }, shown);
  return screen;
}
