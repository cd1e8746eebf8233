// A look is text, mostly an emoji, so only the device knows how wide it is, what colour it has, and whether it has it at all.
import { letterFont } from "../../art/shapes";

/** No font has this character, so it shows how the device draws one that is missing. */
const MISSING = "\u{10FFFD}";

let probe: CanvasRenderingContext2D | undefined;

function context(): CanvasRenderingContext2D {
  probe ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  probe.font = letterFont;
  return probe;
}

export const widthOf = (text: string) => context().measureText(text).width;

function outline(text: string): string {
  const { width, actualBoundingBoxAscent, actualBoundingBoxLeft } = context().measureText(text);
  return [width, actualBoundingBoxAscent, actualBoundingBoxLeft].join();
}

/** A lecture hall's computer may have no emoji, and every cell would then be the same empty box. */
export const canDraw = ([first = ""]: string) => outline(first) !== outline(MISSING);

/** A pale shade of the look's own colour, so that water lies on blue and bricks on red. */
export function shadeOf(look: string): string {
  const canvas = context();
  canvas.clearRect(0, 0, 64, 64);
  canvas.fillText(look, 0, 48, 64);
  const { data } = canvas.getImageData(0, 0, 64, 64);
  const mean = (channel: number) => {
    let [sum, weight] = [0, 1];
    for (let pixel = 0; pixel < data.length; pixel += 4) {
      const alpha = data[pixel + 3] ?? 0;
      sum += alpha * (data[pixel + channel] ?? 0);
      weight += alpha;
    }
    return sum / weight;
  };
  const means = [0, 1, 2].map(mean);
  const brightest = Math.max(...means);
  // It is as light for a dark look as for a bright one, so that every look stands out on it.
  return `rgb(${means.map((value) => Math.round(208 + 0.14 * brightest - 0.42 * (brightest - value)))})`;
}
