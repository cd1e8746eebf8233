// Draws boards on a canvas. Sizes here are device pixels.
import type { Board } from "../protocol";
import { pieceArt, tileArt } from "./art";
import { cellUnits, letterFont, type Sprite } from "./art/shapes";
import { type Area, clamp, stackedPieces } from "./cells";

type Context = CanvasRenderingContext2D;

/** Below this cell size a picture says less than a plain colour. */
const SMALLEST_PICTURE = 7;
const SIZES_CACHED = 12;

/** Sizes the canvas, which also clears it. */
export function resetCanvas(canvas: HTMLCanvasElement, width: number, height: number): Context {
  return Object.assign(canvas, { width, height }).getContext("2d") as Context;
}

function paintSprite(context: Context, sprite: Sprite) {
  Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  for (const { d, text, fill, stroke, width = 1, matrix } of sprite) {
    const path = new Path2D(d);
    context.save();
    if (matrix) context.transform(...matrix);
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.stroke(path);
    }
    if (text) {
      context.font = letterFont;
      context.fillText(text, cellUnits / 2, cellUnits / 2);
    }
    context.restore();
  }
}

const bitmaps = new Map<number, WeakMap<Sprite, HTMLCanvasElement>>();

function bitmapOf(sprite: Sprite, size: number): HTMLCanvasElement {
  // Resizing a window passes through many sizes that are never needed again.
  if (bitmaps.size >= SIZES_CACHED && !bitmaps.has(size)) bitmaps.clear();
  const ofSize = bitmaps.get(size) ?? new WeakMap<Sprite, HTMLCanvasElement>();
  let bitmap = ofSize.get(sprite);
  if (!bitmap) {
    bitmap = document.createElement("canvas");
    const context = resetCanvas(bitmap, size, size);
    context.scale(size / cellUnits, size / cellUnits);
    paintSprite(context, sprite);
    bitmaps.set(size, ofSize.set(sprite, bitmap));
  }
  return bitmap;
}

/** Whether the board shows this viewer something that the player cannot see. */
export const showsSecrets = (board: Board) => board.secrets === "shown" && board.status === "playing";

/** Paints an area's ground, with its top left cell at the canvas's origin. */
export function paintGround(context: Context, board: Board, area: Area, size: number) {
  const secret = showsSecrets(board);
  for (let row = area.top; row < area.bottom; row++) {
    for (let col = area.left; col < area.right; col++) {
      const glyph = board.rows[row]?.[col] ?? " ";
      const joins = (rows: number, cols: number) => board.rows[row + rows]?.[col + cols] === glyph;
      for (const layer of tileArt(board.game, glyph).layers({ row, col, joins, secret })) {
        if (layer.length > 0)
          context.drawImage(bitmapOf(layer, size), (col - area.left) * size, (row - area.top) * size);
      }
    }
  }
}

const swatches = new WeakMap<Board["rows"], HTMLCanvasElement>();

/** The ground at one pixel a cell. A move leaves `rows` the same object, so it costs no repaint. */
function swatchOf({ game, rows, width, height }: Board): HTMLCanvasElement {
  let swatch = swatches.get(rows);
  if (!swatch) {
    swatch = document.createElement("canvas");
    const context = resetCanvas(swatch, width, height);
    for (const [row, glyphs] of Object.entries(rows)) {
      for (const { 0: run, index } of glyphs.matchAll(/(.)\1*/g)) {
        context.fillStyle = tileArt(game, run.charAt(0)).colour;
        context.fillRect(index, Number(row), run.length, 1);
      }
    }
    swatches.set(rows, swatch);
  }
  return swatch;
}

/** Paints the whole board, pieces too, at a whole number of pixels a cell. */
export function paintBoard(context: Context, board: Board, size: number) {
  const { width, height } = board;
  const pictures = size >= SMALLEST_PICTURE;
  context.imageSmoothingEnabled = false;
  if (pictures) paintGround(context, board, { top: 0, left: 0, bottom: height, right: width }, size);
  else context.drawImage(swatchOf(board), 0, 0, width * size, height * size);

  for (const [id, { glyph, row, col, facing }] of stackedPieces(board)) {
    const art = pieceArt(board.game, glyph);
    context.save();
    if (pictures) {
      context.translate((col + 0.5) * size, (row + 0.5) * size);
      context.scale(((facing === "left" ? -1 : 1) * size) / cellUnits, size / cellUnits);
      context.translate(-cellUnits / 2, -cellUnits / 2);
      paintSprite(context, art.sprite(board));
    } else {
      const radius = id === "player" ? Math.max(size, (Math.min(width, height) * size) / 24) : size;
      const middle = (index: number, cells: number) => clamp((index + 0.5) * size, radius, cells * size - radius);
      const dot = new Path2D();
      dot.arc(middle(col, width), middle(row, height), radius, 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: art.colour, strokeStyle: "#fff", lineWidth: radius / 2.5 });
      context.fill(dot);
      context.stroke(dot);
    }
    context.restore();
  }
}
