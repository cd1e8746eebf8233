// Art for a lecturer's own game, made from the looks that its description gives to the texts of its cells.
import { ink } from "../../art/parts";
import { box, fill, line, outlined, oval, placed, type Sprite, wholeCell } from "../../art/shapes";
import type { Game, PieceArt, TileArt } from "../../art/types";
import type { ProgramCell, ProgramInfo } from "../../protocol/program";
import { canDraw, shadeOf, widthOf } from "./look";

export interface ProgramArt extends Game {
  /** The tile for a cell's whole text. Under the player it leaves out the player's line, which is drawn as a piece. */
  cell(text: string, underPlayer?: boolean): TileArt;
}

/** One line of a cell. */
interface Layer {
  name: string;
  /** Its look, or else its own text. */
  shown: string;
  isLook: boolean;
  colour?: string;
}

const FLOOR = "#f4f7f8";
/** Squares of two shades make it easy to follow a row or a column across an empty board. */
const FLOORS = [FLOOR, "#e7eef1"].map((colour) => [fill(wholeCell, colour)]);
const HATCHING = [fill(wholeCell, "#c9d2d7"), line("M0 32L32 0M0 64L64 0M32 64L64 32", "#b4c0c7", 4)];
const HIDDEN: TileArt = { name: "not shown yet", colour: "#c9d2d7", layers: () => [HATCHING] };
const GOLD = "#ffcf3f";

/** Marks the player of a game that the server no longer describes. The ground has the player's text. */
export const playerRing: PieceArt = {
  name: "player",
  colour: GOLD,
  sprite: () => [line(box(3, 3, 58, 58, 12), "#e08a00", 5)],
};

/** Programs print blanks and dots for bare ground. */
const isBare = (text: string) => /^ *\.? *$/.test(text);

/** Text in the middle of a line across the cell, as large as fits in that share of the cell's height. */
function written(text: string, y: number, share: number, colour = ink): Sprite {
  return placed([{ d: "", text, fill: colour }], 32, y, Math.min(share * 1.1, 54 / widthOf(text)));
}

function layerOf(text: string, cells: ProgramCell[]): Layer {
  const index = cells.findIndex((cell) => cell.text === text);
  const { name = text.trim() || "empty", look } = cells[index] ?? {};
  if (look && canDraw(look)) return { name, shown: look, isLook: true, colour: shadeOf(look) };
  // Steps of the golden angle keep the colours of any number of cells apart.
  const colour = index < 0 || isBare(text) ? undefined : `hsl(${index * 137.5} 50% 82%)`;
  return { name, shown: text.trim(), isLook: false, colour };
}

/** Layers overlap in the order of their lines. Text among them goes on a badge in front, so that it can be read. */
function stacked(layers: Layer[]): Sprite {
  const [only] = layers;
  if (only && layers.length === 1) return written(only.shown, 33, 1);
  const height = 56 / layers.length;
  const middle = (index: number) => 4 + height * (index + 0.5);
  return [
    ...layers.flatMap(({ shown, isLook }, index) => (isLook ? written(shown, middle(index), height / 38) : [])),
    ...layers.flatMap(({ shown, isLook }, index) =>
      isLook
        ? []
        : [
            fill(box(2, middle(index) - height / 2, 60, height, 8), ink),
            ...written(shown, middle(index), height / 42, "#fff"),
          ],
    ),
  ];
}

function tileOf(all: Layer[]): TileArt {
  const bold = all.filter(({ shown, isLook }) => isLook || !isBare(shown));
  const printed = all.filter(({ shown }) => shown);
  const colour = bold.find((layer) => layer.colour)?.colour;
  const sprite = [
    ...(colour ? [fill(box(1, 1, 62, 62, 9), colour)] : []),
    ...(bold.length > 0 ? stacked(bold) : printed.length > 0 ? [fill(oval(32, 32, 4), "#8a99a3")] : []),
  ];
  return {
    name: (printed.length > 0 ? printed : all.slice(0, 1)).map(({ name }) => name).join(", "),
    colour: colour ?? FLOOR,
    layers: ({ row, col }) => [FLOORS[(row + col) % 2] ?? [], sprite],
  };
}

function pieceOf({ name, shown }: Layer): PieceArt {
  const sprite = [outlined(oval(32, 32, 29), GOLD, ink, 2.5), ...written(shown, 33, 0.92)];
  return { name, colour: GOLD, sprite: () => sprite };
}

function artFor({ cells }: Pick<ProgramInfo, "cells">): ProgramArt {
  const made = new Map<string, TileArt>();
  const isPlayer = (text: string) => cells.some((cell) => cell.player && cell.text === text);
  function cell(text: string, underPlayer = false): TileArt {
    const lines = text.split("\n").filter((each) => !(underPlayer && isPlayer(each)));
    const key = lines.join("\n");
    const tile = made.get(key) ?? tileOf(lines.map((each) => layerOf(each, cells)));
    made.set(key, tile);
    return text ? tile : HIDDEN;
  }
  const [players, others] = [cells.filter(({ player }) => player), cells.filter(({ player }) => !player)];
  return {
    tint: "#4f9fc4",
    icon: (players[0] ?? others.find(({ look }) => look))?.glyph,
    tiles: Object.fromEntries(others.map(({ glyph, text }) => [glyph, cell(text)])),
    pieces: Object.fromEntries(players.map(({ glyph, text }) => [glyph, pieceOf(layerOf(text, cells))])),
    stats: {},
    tools: {},
    events: {},
    // The page does not know the rules, so a held key must never repeat.
    risky: () => true,
    cell,
  };
}

const UNDESCRIBED = { cells: [] };
const arts = new WeakMap<object, ProgramArt>();

/** Without a description, as when the game has been removed, every cell is drawn as its own text. */
export function programArt(program: Pick<ProgramInfo, "cells"> = UNDESCRIBED): ProgramArt {
  const art = arts.get(program) ?? artFor(program);
  arts.set(program, art);
  return art;
}
