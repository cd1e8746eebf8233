/**
 * Art is SVG path data on a 64 by 64 cell. The same shapes are drawn as SVG
 * for pieces and icons, and on a canvas for the ground.
 */
export const cellUnits = 64;

export const letterFont = "bold 38px monospace";

export interface Shape {
  d: string;
  fill?: string;
  stroke?: string;
  width?: number;
  /** Written in the middle of the cell, in place of a path. */
  text?: string;
  matrix?: [number, number, number, number, number, number];
}

/** Shapes from back to front. */
export type Sprite = readonly Shape[];

export function fill(d: string, colour: string): Shape {
  return { d, fill: colour };
}

export function line(d: string, colour: string, width = 2): Shape {
  return { d, stroke: colour, width };
}

export function outlined(d: string, colour: string, outline: string, width = 2): Shape {
  return { d, fill: colour, stroke: outline, width };
}

export function oval(x: number, y: number, rx: number, ry = rx): string {
  const half = `a${rx} ${ry} 0 1 0 `;
  return `M${x - rx} ${y}${half}${2 * rx} 0${half}${-2 * rx} 0z`;
}

/** Corner radii, clockwise from the top left. */
type Corners = [number, number, number, number];

export function box(x: number, y: number, w: number, h: number, radii: number | Corners = 0) {
  const [a, b, c, d] = typeof radii === "number" ? [radii, radii, radii, radii] : radii;
  return (
    `M${x + a} ${y}H${x + w - b}q${b} 0 ${b} ${b}V${y + h - c}q0 ${c} ${-c} ${c}` +
    `H${x + d}q${-d} 0 ${-d} ${-d}V${y + a}q0 ${-a} ${a} ${-a}z`
  );
}

export const wholeCell = box(0, 0, cellUnits, cellUnits);

/** A sprite scaled and turned about its centre, which is then put at x, y. */
export function placed(sprite: Sprite, x: number, y: number, scale: number, degrees = 0): Sprite {
  const cos = scale * Math.cos((degrees * Math.PI) / 180);
  const sin = scale * Math.sin((degrees * Math.PI) / 180);
  const mid = cellUnits / 2;
  const matrix: Shape["matrix"] = [cos, sin, -sin, cos, x - mid * (cos - sin), y - mid * (sin + cos)];
  return sprite.map((shape) => ({ ...shape, matrix }));
}

/** Picks a variant for a cell, the same one every time. */
export function variant(sprites: readonly Sprite[], row: number, col: number): Sprite {
  const hash = Math.imul(Math.imul(row + 7, 73856093) ^ Math.imul(col + 3, 19349663), 2654435761);
  return sprites[(hash >>> 16) % sprites.length] ?? [];
}
