import type { ComponentChildren, ComponentProps } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { distance, placeAt } from "../art/cells";
import { drifted, flows } from "../games/current";
import { Stage } from "../parts/Stage";
import type { Cell } from "../protocol";
import type { Match, Path } from "../protocol/match";
import { Avatar } from "../ui/Avatar";
import { contestant, lastWave, MOVES_PER_WAVE, signed } from "./words";

interface Props extends Omit<ComponentProps<typeof Stage>, "badge"> {
  match: Match;
}

/** The board of a match, with points shown where they were earned, and at a round's end the routes. */
export function MatchStage({ match, overlay, ...stage }: Props) {
  const { player } = stage.board.pieces;
  // A move on flowing rows is a step and a shift.
  const stride = flows(stage.board) ? 2 : 1;
  // A tag rides its row, from the move after which it was put there.
  const riding = (cell: Cell, since = match.moves) => drifted(stage.board, cell, match.moves - since);
  const landed = match.phase === "between" ? [] : lastWave(match);
  const marks = (
    <>
      {match.best && <Route kind="best" path={match.best} stride={stride} />}
      {match.trail && <Route kind="trail" path={match.trail} stride={stride} slips={match.slips} />}
      {landed.map(({ by, move, row, col, points }) =>
        row === undefined || col === undefined ? null : (
          <Tag key={`${move} ${row} ${col}`} kind={points ? "scored" : "blank"} cell={riding({ row, col }, move)}>
            <Avatar member={contestant(match, by)} />
            {points > 0 && signed(points)}
          </Tag>
        ),
      )}
      {match.door && (
        <Tag key={match.door.move} kind="door" cell={riding(match.door, match.door.move)}>
          New way
        </Tag>
      )}
      {player && <Slip key={match.round} match={match} cell={player} />}
      {match.phase === "between" && player && match.results.at(-1)?.outcome === "won" && (
        <Tag kind="prize" cell={player}>
          {signed(match.worth ?? 0)}
        </Tag>
      )}
      {overlay}
    </>
  );
  return <Stage {...stage} overlay={marks} badge={<Progress match={match} />} />;
}

function Progress({ match: { par, phase, moves_left: left, round, rounds } }: { match: Match }) {
  return (
    <>
      {rounds > 1 && (
        <span class="chip">
          Round {round}/{rounds}
        </span>
      )}
      {phase !== "between" && (
        <span class="chip info" title="The fewest moves that win from here">
          <strong>{par ?? "?"}</strong> to go
        </span>
      )}
      {left !== undefined && (
        <span class="chip match-edits" role="img" aria-label={`Moves until obstacles land: ${left}`}>
          {Array.from({ length: MOVES_PER_WAVE }, (_, move) => (
            <i key={move} data-spent={move >= left} />
          ))}
        </span>
      )}
    </>
  );
}

/** A label on a cell. */
export function Tag({ kind, cell, children }: { kind: string; cell: Cell; children: ComponentChildren }) {
  return (
    <div
      class="on-cell match-tag"
      data-kind={kind}
      data-top={cell.row === 0}
      style={{ ...placeAt(cell), "--row": cell.row, "--col": cell.col }}
    >
      <span>{children}</span>
    </div>
  );
}

/** What the runner's last mistake cost, floating up from where it left them. */
function Slip({ match: { worth = 0 }, cell }: { match: Match; cell: Cell }) {
  const before = useRef(worth);
  const slip = useMemo(() => {
    const cost = before.current - worth;
    before.current = worth;
    return { cost, cell };
  }, [worth]);
  return slip.cost > 0 ? (
    <Tag key={worth} kind="slip" cell={slip.cell}>
      {signed(-slip.cost)} detour
    </Tag>
  ) : null;
}

function Route({ kind, path, stride, slips = [] }: { kind: string; path: Path; stride: number; slips?: number[] }) {
  const cells = path.map(([row, col]) => ({ row, col }));
  const d = cells
    .map((cell, i) => `${i > 0 && distance(cell, cells[i - 1] ?? cell) <= stride ? "L" : "M"}${cell.col} ${cell.row}`)
    .join("");
  return (
    <svg class="on-cell match-route" data-kind={kind} viewBox="-.5 -.5 1 1" aria-hidden="true">
      <path d={d} />
      <path d={d} />
      {slips.map((step) => (
        <circle key={step} cx={cells[step]?.col} cy={cells[step]?.row} r=".15" />
      ))}
    </svg>
  );
}
