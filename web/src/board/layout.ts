import { clamp } from "../art/cells";
import type { Board } from "../protocol";

/** How a board sits in the space it was given. All lengths are CSS pixels. */
export interface Layout {
  cell: number;
  /** The strip for labels, above and to the left. */
  gutter: number;
  /** The part of the board that shows. */
  width: number;
  height: number;
  /** Too large to show whole at a readable size, so it has zoom buttons. */
  large: boolean;
  scrolls: boolean;
  canZoomIn: boolean;
  canZoomOut: boolean;
}

/** Small enough that every built-in maze shows whole on a phone, since a monster sees from any distance. */
const SMALLEST_WHOLE_CELL = 15;
const LARGEST_CELL = 160;
const ZOOM = { step: 1.4, smallest: 12, largest: 96 };
/** The frame's padding to the right and below, and the height of its row of buttons. */
export const RIM = 8;
export const BUTTON_ROW = 42;

export function layOut(board: Board, space: { width: number; height: number }, zoom: number): Layout {
  const side = Math.min(space.width, space.height);
  const gutter = Math.round(clamp(side / 22, board.height > 100 ? 26 : 20, 44));
  const width = space.width - gutter - RIM;
  const fit = (height: number) => Math.floor(Math.min(width / board.width, height / board.height));

  const wholeHeight = space.height - gutter - RIM;
  // An assignment's board always shows whole, however small the window.
  const large = fit(wholeHeight) < SMALLEST_WHOLE_CELL && Math.max(board.width, board.height) > 12;
  const height = large ? wholeHeight - BUTTON_ROW : wholeHeight;
  const smallest = Math.max(fit(height), ZOOM.smallest);
  const cell = large
    ? Math.round(clamp(clamp(side / 17, 30, 56) * ZOOM.step ** zoom, smallest, ZOOM.largest))
    : clamp(fit(height), 4, LARGEST_CELL);
  return {
    cell,
    gutter,
    width: clamp(width, 0, board.width * cell),
    height: clamp(height, 0, board.height * cell),
    large,
    scrolls: large && cell > fit(height),
    canZoomIn: cell < ZOOM.largest,
    canZoomOut: cell > smallest,
  };
}

/** The width over height that suits a board's container, where the page can choose its height. */
export const boardAspect = ({ width, height }: Board) =>
  width > 20 || height > 20 ? (height > 5 ? 1 : 2) : clamp((width + 0.8) / (height + 0.8), 0.8, 2);
