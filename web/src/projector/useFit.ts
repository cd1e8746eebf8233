import { useLayoutEffect, useRef } from "preact/hooks";

/** The sizes that a card tries, from its usual one down to the least that a hall can read. */
const SCALES = Array.from({ length: 13 }, (_, step) => 1 - step * 0.035);
/** A board with less of the screen's height than this is too small to be of use. */
const LEAST_BOARD = 0.3;

const overflows = (box: Element) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function fit(screen: HTMLElement) {
  for (const card of screen.querySelectorAll<HTMLElement>(".lesson-card, .poll.choice")) {
    const crowded = () => [card, ...card.querySelectorAll("pre")].some(overflows);
    // Lines of code are kept whole if any size allows, and wrap only if none does.
    for (const wraps of [false, true]) {
      card.dataset.wraps = String(wraps);
      const fits = SCALES.some((scale) => {
        card.style.setProperty("--fit", String(scale));
        return !crowded();
      });
      if (fits) break;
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
