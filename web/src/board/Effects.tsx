import { useMemo, useRef } from "preact/hooks";
import type { Board, Cell, GameEvent, Move } from "../protocol";
import { glyphSprite } from "./art";
import { nearestOnBoard, placeAt, range } from "./cells";
import { SpriteView } from "./SpriteView";
import "./Effects.css";

/** The burst that each event makes, as a class in Effects.css, and the word that floats up from it. */
const bursts: Record<string, [look: string, word?: string]> = {
  drowned: ["splash", "Splash!"],
  bitten: ["blast", "Ouch!"],
  crashed: ["blast", "Bonk!"],
  caught: ["blast", "Seen!"],
  mine: ["blast", "Boom!"],
  slain: ["sparkle", "Slain!"],
  armed: ["sparkle", "Armed!"],
  rescued: ["sparkle", "Rescued!"],
  healed: ["mend", "Healed!"],
  won: ["confetti"],
  edit: ["ripple"],
};

const steps: Record<string, Move> = { up: "w", down: "s", left: "a", right: "d" };
const costsALife = (type: string) => type === "drowned" || type === "bitten";
const EFFECTS_KEPT = 8;

interface Effect {
  id: number;
  look: string;
  word?: string;
  cell: Cell;
  /** A player who has already gone back to the start, and the move that brought them here. */
  victim?: { glyph: string; move?: Move };
}

let nextId = 0;

function effectsOf(board: Board, events: GameEvent[]): Effect[] {
  const { player } = board.pieces;
  let move: Move | undefined;
  return events.flatMap(({ type, row, col }) => {
    move = steps[type] ?? move;
    const [look, word] = bursts[type] ?? [];
    const place = row !== undefined && col !== undefined ? { row, col } : type !== "edit" && player;
    if (!look || !place) return [];
    const victim = costsALife(type) && board.status === "playing" && player ? { glyph: player.glyph, move } : undefined;
    return { id: nextId++, look, word, cell: nearestOnBoard(board, place), victim };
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

export function Effects({ game, effects }: { game: string; effects: Effect[] }) {
  return (
    <>
      {effects.map(({ id, look, word, cell, victim }) => (
        <div key={id} class={`on-cell effect ${look}`} data-top={cell.row === 0} style={placeAt(cell)}>
          {victim && (
            <div class="victim" data-move={victim.move}>
              <SpriteView sprite={glyphSprite(game, victim.glyph)} />
            </div>
          )}
          {range(0, look === "confetti" ? 24 : 8).map((i) => (
            <i key={i} style={{ "--i": i, "--far": 1 + (i % 3) / 2 }} />
          ))}
          {word && <b data-word={word} />}
        </div>
      ))}
    </>
  );
}
