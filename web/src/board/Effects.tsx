import { useMemo, useRef } from "preact/hooks";
import { isDirection, nearestOnBoard, placeAt, range } from "../art/cells";
import type { Burst } from "../art/types";
import { eventArt, glyphSprite } from "../games";
import type { Board, Cell, Direction, GameEvent } from "../protocol";
import { SpriteView } from "./SpriteView";
import "./Effects.css";

const RIPPLE: Burst = { look: "ripple" };
const EFFECTS_KEPT = 8;
const SPARKS = 8;
const CONFETTI = 48;

interface Effect extends Omit<Burst, "victim"> {
  id: number;
  cell: Cell;
  /** A piece that is gone from the cell, and the move that brought it there. */
  victim?: { glyph: string; move?: Direction };
  /** The player has gone back to the start. */
  respawns: boolean;
}

let nextId = 0;

function effectsOf(board: Board, events: GameEvent[]): Effect[] {
  const { player } = board.pieces;
  const middle = { row: board.height >> 1, col: board.width >> 1 };
  let move: Direction | undefined;
  return events.flatMap(({ type, row, col, text }) => {
    if (isDirection(type)) move = type;
    const burst = type === "edit" ? RIPPLE : eventArt(board.game, type, text)?.burst;
    const place = row !== undefined && col !== undefined ? { row, col } : type !== "edit" && (player ?? middle);
    if (!burst || !place) return [];
    const respawns = !!burst.respawns && board.status === "playing";
    const victim =
      respawns && player ? { glyph: player.glyph, move } : burst.victim ? { glyph: burst.victim } : undefined;
    return { ...burst, id: nextId++, cell: nearestOnBoard(board, place), victim, respawns };
  });
}

/** The latest effects. Each ends invisible, so none needs a timer. What happened before the board appeared has none. */
export function useEffects(board: Board, events: GameEvent[] | undefined): Effect[] {
  const kept = useRef<Effect[] | undefined>(undefined);
  return useMemo(() => {
    kept.current = kept.current ? [...kept.current, ...effectsOf(board, events ?? [])].slice(-EFFECTS_KEPT) : [];
    return kept.current;
  }, [events]);
}

/** The effects that lie on a cell. */
export function Effects({ board, effects }: { board: Board; effects: Effect[] }) {
  const side = (col: number) => (col === 0 ? "left" : col === board.width - 1 ? "right" : undefined);
  return (
    <>
      {effects.map(({ id, look, word, cell, victim }) => (
        <div
          key={id}
          class={`on-cell effect ${look}`}
          data-top={cell.row === 0}
          data-side={side(cell.col)}
          style={placeAt(cell)}
        >
          {victim && (
            <div class="victim" data-move={victim.move}>
              <SpriteView sprite={glyphSprite(board.game, victim.glyph)} />
            </div>
          )}
          {range(0, SPARKS).map((i) => (
            <i key={i} style={{ "--i": i, "--far": 1 + (i % 3) / 2 }} />
          ))}
          {word && <b data-word={word} />}
        </div>
      ))}
    </>
  );
}

/** The effects that cover the whole view: a red edge for harm, and confetti for a win. */
export function Weather({ effects }: { effects: Effect[] }) {
  const harm = effects.findLast(({ hurts }) => hurts);
  const win = effects.findLast(({ look }) => look === "confetti");
  // Irrational steps scatter the pieces evenly, and the same way on every render.
  const scatter = (i: number) => ({ "--i": i, "--x": (i * 0.618) % 1, "--late": (i * 0.414) % 1 });
  return (
    <div class="weather" aria-hidden="true">
      {harm && <div key={harm.id} class="harm" />}
      {win && range(0, CONFETTI).map((i) => <i key={`${win.id} ${i}`} style={scatter(i)} />)}
    </div>
  );
}
