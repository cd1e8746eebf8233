// What is drawn over the board without being part of the game.

import { cellKey, groundAt, nearestOnBoard, placeAt, sameCell, stepFrom } from "../art/cells";
import { box, oval } from "../art/shapes";
import type { Plan, Tool } from "../art/types";
import { artOf, glyphSprite, tileArt } from "../games";
import { carried } from "../games/current";
import { directionOf } from "../games/moves";
import type { Board, Cell, Direction } from "../protocol";
import { SpriteView } from "./SpriteView";
import "./Marks.css";

/** The cells that an edit will change, as they will look. */
export function Preview({ board, tool, plans }: { board: Board; tool: Tool; plans: Plan[] }) {
  const { game } = board;
  const cells = plans.flatMap((plan) => plan.cells);
  const planned = (cell: Cell) => cells.some((other) => sameCell(other, cell));
  const refused = plans.some((plan) => plan.refusal);
  const spriteAt = ({ row, col }: Cell) => {
    if (artOf(game).pieces[tool.glyph]) return glyphSprite(game, tool.glyph);
    const joins = (rows: number, cols: number) => {
      const next = { row: row + rows, col: col + cols };
      return planned(next) || groundAt(board, next) === tool.glyph;
    };
    return tileArt(game, tool.glyph).layers({ row, col, joins, secret: false }).flat();
  };
  const edge = (cell: Cell, side: Direction) => (planned(stepFrom(cell, side)) ? 0 : "var(--line)");
  return (
    <>
      {cells.map((cell) => (
        <div
          key={cellKey(cell)}
          class="on-cell preview"
          data-kind={refused ? "refused" : tool.eraser ? "remove" : "add"}
          style={{
            ...placeAt(cell),
            "--edges": (["up", "right", "down", "left"] as const).map((side) => edge(cell, side)).join(" "),
          }}
        >
          {!refused && tool.glyph && <SpriteView sprite={spriteAt(cell)} />}
        </div>
      ))}
    </>
  );
}

const ANGLES = { right: 0, down: 90, left: 180, up: 270 };

/** A run's steps as a dotted trail from the player. A trail may double back, so an arrow shows the first step. */
export function HintPath({ board, moves }: { board: Board; moves: string[] }) {
  const { player } = board.pieces;
  const steps = moves.flatMap((move) => directionOf(board.game, move) ?? []);
  const [first] = steps;
  if (!player || !first) return null;
  let at: Cell = player;
  const points = [at];
  for (const step of steps) {
    const landed = nearestOnBoard(board, stepFrom(at, step));
    at = carried(board, landed);
    points.push(landed, at);
  }
  const d = `M${points.map(({ row, col }) => `${col} ${row}`).join("L")}`;
  return (
    <svg class="on-cell hint-path" viewBox="-.5 -.5 1 1" aria-hidden="true">
      <path d={d} />
      <path d={d} />
      <circle cx={at.col} cy={at.row} r=".17" />
      <polygon
        points=".72,-.26 1.2,0 .72,.26 .84,0"
        transform={`translate(${player.col} ${player.row}) rotate(${ANGLES[first]})`}
      />
    </svg>
  );
}

/** Shows where a game was lost: a spotlight on the player, and the gaze of whatever saw them. */
export function LastStand({ board }: { board: Board }) {
  const { player } = board.pieces;
  if (!player) return null;
  const gazes = (artOf(board.game).watchers?.(board, player) ?? []).map(
    ({ row, col }) => `M${col - player.col} ${row - player.row}L0 0`,
  );
  const far = Math.max(board.width, board.height);
  return (
    <svg class="on-cell last-stand" viewBox="-.5 -.5 1 1" style={placeAt(player)} aria-hidden="true">
      <path class="dusk" d={box(-far, -far, 2 * far, 2 * far) + oval(0, 0, 0.85)} />
      {gazes.length > 0 && <path class="gaze" d={gazes.join("")} />}
    </svg>
  );
}

export function Mark({ kind, cell }: { kind: "pointer" | "cursor"; cell: Cell }) {
  return <div class={`on-cell mark-${kind}`} style={placeAt(cell)} />;
}
