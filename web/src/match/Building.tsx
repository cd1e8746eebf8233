import { placeAt } from "../art/cells";
import { Preview } from "../board/Marks";
import { SpriteView } from "../board/SpriteView";
import { artOf, glyphSprite } from "../games";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { capitalized, counted } from "../words";
import { Tag } from "./MatchStage";
import type { Aiming } from "./useAim";
import { SAFE_ZONE, signed } from "./words";

/** On the board: where a builder may not build, and what their edit would do. */
export function AimMarks({ aiming: { tool, cell, plan, verdict } }: { aiming: Aiming }) {
  const { state } = useSession();
  const { player } = state.pieces;
  return (
    <>
      {player && <div class="on-cell match-zone" style={{ ...placeAt(player), "--reach": SAFE_ZONE }} />}
      {tool && plan && <Preview board={state} tool={tool} plans={[{ ...plan, refusal: verdict?.refusal }]} />}
      {cell && verdict?.points !== undefined && (
        <Tag kind={verdict.points ? "aim" : "aim-blank"} cell={cell}>
          {signed(verdict.points)}
        </Tag>
      )}
    </>
  );
}

function adviceFor({ cell, verdict }: Aiming, mine: boolean): [tone: string, text: string] {
  if (!cell) return ["", mine ? "Tap a cell outside the runner's square." : "Tap a cell to aim while you wait."];
  if (!verdict) return ["", "Asking the referee…"];
  const { refusal, added = 0, points = 0 } = verdict;
  if (refusal) return ["bad", capitalized(refusal)];
  if (added === 0) return ["warn", "Allowed, but another way is just as short."];
  if (added < 0) return ["warn", `That would save the runner ${counted(-added, "move")}!`];
  return ["good", `Adds ${counted(added, "move")}, for ${counted(points, "point")}.`];
}

/** A builder's tools, the referee's word on their aim, and the button that makes the edit. */
export function BuildPanel({ match, aiming }: { match: Match; aiming: Aiming }) {
  const { state, me, send } = useSession();
  const { tools } = artOf(state.game);
  const { plan, verdict } = aiming;
  const mine = match.turn === me.id;
  const waiting = !mine && "It is not your turn yet. Your aim will keep.";
  const [tone, advice] = adviceFor(aiming, mine);

  return (
    <section class="match-build" aria-label="Building">
      <fieldset aria-label="Tools">
        {aiming.obstacles.map((id) => {
          const tool = tools[id];
          return (
            tool && (
              <Button key={id} aria-pressed={id === aiming.toolId} onClick={() => aiming.pick(id)}>
                <SpriteView sprite={[...glyphSprite(state.game, tool.glyph), ...(tool.eraser ?? [])]} />
                {tool.name}
              </Button>
            )
          );
        })}
      </fieldset>
      <p class={`notice ${tone}`} role="status">
        {advice}
      </p>
      <div class="button-row">
        <Button unavailable={waiting} onClick={() => send({ type: "match_pass" })}>
          Pass
        </Button>
        <Button
          look="match-go"
          icon="edit"
          unavailable={waiting || (!plan && "Tap a cell on the board first.") || verdict?.refusal}
          onClick={() => plan && send({ type: "command", text: plan.command })}
        >
          Build {!!verdict?.points && signed(verdict.points)}
        </Button>
      </div>
    </section>
  );
}
