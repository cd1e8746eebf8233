import type { Board, Cell, MoveInfo } from "../protocol";
import type { Sprite } from "./shapes";

/** A cell, and a way to see the ground around it. */
export interface Site {
  row: number;
  col: number;
  /** Whether the cell that many rows and columns away holds the same glyph. */
  joins(rows: number, cols: number): boolean;
  /** The way that the row flows, if it does: -1 for left and 1 for right. Its columns then move with it. */
  current?: number;
  /** Set when the viewer is shown what the player is not. */
  secret: boolean;
}

export interface TileArt {
  name: string;
  /** Stands for the tile where a cell is a pixel or two. */
  colour: string;
  /** Marked with a dot on a map too small to draw it. */
  landmark?: boolean;
  /** The glyph that the player sees in its place while it is a secret. */
  hiddenAs?: string;
  /** Back to front. Each is cached as a bitmap by identity, so return constants. */
  layers(site: Site): Sprite[];
}

export interface PieceArt {
  name: string;
  colour: string;
  /** Drawn facing right; a piece that faces left is mirrored. */
  sprite(board: Pick<Board, "status" | "stats">): Sprite;
}

/** What an edit is expected to do. It is only a preview: the server decides. */
export interface Plan {
  command: string;
  cells: Cell[];
  refusal?: string;
  /** It would be accepted and change nothing. */
  idle?: boolean;
}

export interface Tool {
  name: string;
  /** How to use it, as one sentence. */
  help: string;
  /** The tile or piece that the planned cells get, or "" if that is not known. */
  glyph: string;
  /** Set for a tool that takes things away, in place of the glyph's picture. */
  eraser?: Sprite;
  /** A drag is one edit from end to end, or an edit in every cell on the way. */
  drag?: "span" | "paint";
  plan(board: Board, from: Cell, to: Cell): Plan;
  /** Set for a tool that sends its own commands, as one must that takes several taps. */
  take?(plan: Plan): void;
  /** The cells of its taps so far. */
  picked?: Cell[];
}

/** A count shown as that many icons or as a bar, or a flag shown as an item to collect. */
export type StatArt = { label: string; icon: Sprite } & ({ kind: "icons" | "bar"; full: number } | { kind: "item" });

/** One game's look: tiles and pieces by glyph, and stats by name. */
export interface GameArt {
  /** The game's own colour, as six hex digits after a #. */
  tint: string;
  /** The glyph that stands for the game, if that is not its player's. */
  icon?: string;
  tiles: Record<string, TileArt>;
  /** The player comes first. */
  pieces: Record<string, PieceArt>;
  stats: Record<string, StatArt>;
}

/** The flash on the cell where something happened. */
export interface Burst {
  /** A class in board/Effects.css. */
  look: "splash" | "blast" | "sparkle" | "mend" | "confetti" | "ripple";
  /** Floats up from the cell. */
  word?: string;
  /** The whole board flinches. */
  hurts?: boolean;
  /** If the game goes on, the player starts again elsewhere. */
  respawns?: boolean;
  /** The glyph of a piece that is gone from the cell. */
  victim?: string;
}

/** How one type of event is told and shown. */
export interface EventArt {
  /** For the activity list, and as the cause of a loss. It has no full stop. */
  told: string;
  /** What a screen reader says after the move. */
  spoken: string;
  burst: Burst;
}

/** All that the pages know about one game. */
export interface Game extends GameArt {
  /** Its moves, so that it can be played before the server's catalogue has arrived. */
  moves?: MoveInfo[];
  /** Editing tools by id. */
  tools: Record<string, Tool>;
  /** The ids of the tools that a builder has in a match. */
  obstacles?: string[];
  /** What the runner in a match must do from here, in a few words. */
  goal?: (board: Board) => string;
  /** Set for a game whose rows can shift along, and wrap, with each move. */
  currents?: {
    /** They do while this flag is among the stats. */
    stat: string;
    /** The way of each row: -1 for left, 1 for right, and 0 for one that never moves. */
    ways: number[];
    /** An editor's switch for them, and its two commands. */
    label: string;
    start: string;
    stop: string;
  };
  /** The game's own events by type, or by type and text with a space between. */
  events: Record<string, EventArt>;
  /** Whether a step onto the cell could do harm that the player can foresee. A held key stops short of one. */
  risky?(board: Board, cell: Cell): boolean;
  /** The pieces that would have a player on this cell in plain view, in a game where that matters. */
  watchers?(board: Board, cell: Cell): Cell[];
}
