import { box, fill, line, outlined, oval, placed, type Shape, type Sprite } from "./shapes";
import type { Site } from "./types";

export const ink = "#26222e";

export const footShadow = fill(oval(32, 58, 17, 4), "#00000033");

export const heart: Sprite = [
  outlined("M32 57C2 37 1 16 14 10q12-4 18 8q6-12 18-8c13 6 12 27-18 47z", "#f0505e", "#9c1f33", 3),
  line("M13 25q0-8 7-9", "#ffc2c7", 4),
];

export const eraser = placed(
  [outlined(box(8, 20, 48, 24, 5), "#fffdf7", ink, 3), outlined(box(28, 20, 28, 24, [0, 5, 5, 0]), "#ff8fa3", ink, 3)],
  32,
  32,
  0.95,
  -40,
);

/** A pair of eyes either side of the middle, crossed out once the game is lost. */
export function eyes(y: number, apart: number, size: number, lost: boolean): Shape[] {
  return [32 - apart, 32 + apart].flatMap((x) =>
    lost
      ? [line(`M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`, ink)]
      : [fill(oval(x, y, size, size * 1.15), ink), fill(oval(x + size / 3, y - size / 2.4, size / 2.8), "#fff")],
  );
}

/** A child's face with its middle at 32, 27. */
export function face(lost: boolean): Shape[] {
  return [
    ...eyes(28, 5.5, 2.1, lost),
    fill(oval(23, 32.5, 2.4, 1.6) + oval(41, 32.5, 2.4, 1.6), "#f2726866"),
    line(lost ? "M29 35q3-2.5 6 0" : "M29 33.5q3 3 6 0", "#8a3b2c", 1.6),
  ];
}

interface WallStyle {
  top: string;
  rim: string;
  front: string;
  radius: number;
  topDetail: Sprite;
  frontDetail: Sprite;
}

/** Draws a wall that merges with its neighbours, and shows its front where it ends. */
export function joinedWall(style: WallStyle): (site: Site) => Sprite {
  const drawn = new Map<string, Sprite>();
  return ({ joins }) => {
    const sides = [joins(-1, 0), joins(0, 1), joins(1, 0), joins(0, -1)];
    const sprite = drawn.get(sides.join()) ?? wall(style, sides);
    drawn.set(sides.join(), sprite);
    return sprite;
  };
}

function wall(style: WallStyle, [up, right, down, left]: boolean[]): Sprite {
  const round = (a?: boolean, b?: boolean) => (a || b ? 0 : style.radius);
  const slab = (y: number, height: number) =>
    box(0, y, 64, height, [round(up, left), round(up, right), round(down, right), round(down, left)]);
  const topHeight = down ? 64 : 46;
  const rim = up ? 0 : 4;
  return [
    fill(slab(0, 64), style.front),
    ...(down ? [] : style.frontDetail),
    fill(slab(0, topHeight), style.rim),
    fill(slab(rim, topHeight - rim), style.top),
    ...style.topDetail,
  ];
}

/** Shows a row's current, against the side of the board that a column is at. */
export function currentArrow(way: number, col: number): Sprite {
  const middle = col === 0 ? 8 : 56;
  return [outlined(`M${middle - 5 * way} 23l${11 * way} 9l${-11 * way} 9z`, "#fff", ink, 2)];
}
