// Draws boards on a canvas. Sizes here are device pixels.

import { type Area, clamp, stackedPieces } from "../art/cells";
import { currentArrow } from "../art/parts";
import { cellUnits, letterFont, oval, type Sprite } from "../art/shapes";
import { artOf, pieceOn, tileArt, tileAt } from "../games";
import { currentOf, wrapped } from "../games/current";
import type { Board, Cell } from "../protocol";

type Context = CanvasRenderingContext2D;

/** Below this cell size a picture says less than a plain colour. */
const SMALLEST_PICTURE = 7;
const LONGEST_READABLE_SIDE = 70;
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
    // A flowing row is a ring, and the pattern of its water goes round with it.
    const current = currentOf(board, row);
    const flowed = current * Number(board.stats.turns ?? 0);
    const onBoard = (col: number) => (current ? wrapped(board, col) : col);
    for (let col = area.left; col < area.right; col++) {
      const glyph = board.rows[row]?.[onBoard(col)] ?? " ";
      const joins = (rows: number, cols: number) => board.rows[row + rows]?.[onBoard(col + cols)] === glyph;
      const site = { row, col: col - flowed, joins, current, secret };
      for (const layer of tileAt(board, { row, col: onBoard(col) }).layers(site)) {
        if (layer.length > 0)
          context.drawImage(bitmapOf(layer, size), (col - area.left) * size, (row - area.top) * size);
      }
    }
  }
}

interface Swatch {
  picture: HTMLCanvasElement;
  landmarks: (Cell & { colour: string })[];
}

const swatches = new WeakMap<Board["rows"], Swatch>();

/** The ground at one pixel a cell. A move leaves `rows` the same object, so it costs no repaint. */
function swatchOf({ game, rows, width, height }: Board): Swatch {
  let swatch = swatches.get(rows);
  if (!swatch) {
    swatch = { picture: document.createElement("canvas"), landmarks: [] };
    const context = resetCanvas(swatch.picture, width, height);
    for (const [row, glyphs] of Object.entries(rows)) {
      for (const { 0: run, index } of glyphs.matchAll(/(.)\1*/g)) {
        const { colour, landmark } = tileArt(game, run.charAt(0));
        context.fillStyle = colour;
        context.fillRect(index, Number(row), run.length, 1);
        if (landmark) swatch.landmarks.push({ row: Number(row), col: index, colour });
      }
    }
    swatches.set(rows, swatch);
  }
  return swatch;
}

/** The board as a map: a colour for each cell, and dots for the pieces and landmarks. */
function paintMap(context: Context, board: Board, size: number) {
  const { width, height } = board;
  const { picture, landmarks } = swatchOf(board);
  const prominent = size * clamp(Math.min(width, height) / 18, 0.8, 12);
  function dot({ row, col }: Cell, colour: string, radius: number) {
    const middle = (index: number, cells: number) => clamp((index + 0.5) * size, radius, cells * size - radius);
    const path = new Path2D(oval(middle(col, width), middle(row, height), radius));
    Object.assign(context, { fillStyle: colour, strokeStyle: "#fff", lineWidth: radius / 2.5 });
    context.fill(path);
    context.stroke(path);
  }
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, 0, 0, width * size, height * size);
  // Thousands of cells are only noise, in which the dots would be lost.
  if (Math.max(width, height) > LONGEST_READABLE_SIDE) {
    context.fillStyle = `${artOf(board.game).tint}b0`;
    context.fillRect(0, 0, width * size, height * size);
  }
  for (const landmark of landmarks) dot(landmark, landmark.colour, prominent);
  for (const [id, piece] of stackedPieces(board)) {
    dot(piece, pieceOn(board, piece).colour, id === "player" ? prominent : size);
  }
}

function paintCurrents(context: Context, board: Board, size: number) {
  for (let row = 0; row < board.height; row++) {
    const way = currentOf(board, row);
    for (const col of way ? [0, board.width - 1] : []) {
      context.drawImage(bitmapOf(currentArrow(way, col), size), col * size, row * size);
    }
  }
}

/** Paints the whole board, pieces too, at a whole number of pixels a cell. */
export function paintBoard(context: Context, board: Board, size: number) {
  if (size < SMALLEST_PICTURE) return paintMap(context, board, size);
  paintGround(context, board, { top: 0, left: 0, bottom: board.height, right: board.width }, size);
  paintCurrents(context, board, size);
  for (const [, piece] of stackedPieces(board)) {
    const { row, col, facing } = piece;
    context.save();
    context.translate((col + 0.5) * size, (row + 0.5) * size);
    context.scale(((facing === "left" ? -1 : 1) * size) / cellUnits, size / cellUnits);
    context.translate(-cellUnits / 2, -cellUnits / 2);
    paintSprite(context, pieceOn(board, piece).sprite(board));
    context.restore();
  }
}
