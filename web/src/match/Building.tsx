import { placeAt } from "../art/cells";
import { Preview } from "../board/Marks";
import { SpriteView } from "../board/SpriteView";
import { artOf, glyphSprite } from "../games";
import type { Built, Match } from "../protocol/match";
import { type Session, useSession } from "../session";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { capitalized, counted } from "../words";
import { Tag } from "./MatchStage";
import type { Building } from "./useBuilding";
import { MOVES_PER_WAVE, SAFE_ZONE, signed, waveAt } from "./words";

/** On the board: where a builder may not build, what they have chosen, and what a peek told them. */
export function BuildMarks({ building: { chosen, peeked, tap } }: { building: Building }) {
  const { state, you } = useSession();
  const { player } = state.pieces;
  const points = you.peek_points ?? 0;
  return (
    <>
      {player && <div class="on-cell match-zone" style={{ ...placeAt(player), "--reach": SAFE_ZONE }} />}
      {tap?.aimed && (
        <Preview board={state} tool={tap.aimed.tool} plans={[{ ...tap.aimed.plan, refusal: tap.refusal }]} />
      )}
      {chosen && <Preview board={state} tool={chosen.tool} plans={[{ ...chosen.plan, refusal: undefined }]} />}
      {chosen && you.peek !== you.plan && (
        <Tag kind="aim-chosen" cell={chosen.cell}>
          <Icon name="check" />
        </Tag>
      )}
      {peeked && (
        <Tag kind={points ? "aim" : "aim-blank"} cell={peeked.cell}>
          {you.peek === you.plan && <Icon name="check" />}
          {signed(points)}
        </Tag>
      )}
    </>
  );
}

type Advice = [tone: string, text: string];

function resultOf({ row, missed, added, points }: Built): Advice | undefined {
  if (points > 0 && missed) return ["good", `${signed(points)}! Another edit took its place, but yours counts.`];
  if (points > 0) return ["good", `${signed(points)}! Yours added ${counted(added, "move")}.`];
  if (missed) return ["warn", "Yours no longer fitted. Aim further ahead of the runner."];
  if (row !== undefined) return ["warn", "Yours added nothing: the runner has a way as short."];
  return undefined;
}

function adviceFor(match: Match, { state, me, you }: Session, { peeking, chosen, peeked, tap }: Building): Advice {
  const { player } = state.pieces;
  if (tap) return tap.refusal ? ["bad", capitalized(tap.refusal)] : ["", "Asking the referee…"];
  if (peeking) return ["info", "Tap a cell, and the referee says what it would score."];
  if (peeked && you.peek !== you.plan) {
    return ["info", `That would have scored ${you.peek_points ?? 0} just then. Tap a cell to choose it.`];
  }
  if (
    chosen &&
    player &&
    Math.max(Math.abs(chosen.cell.row - player.row), Math.abs(chosen.cell.col - player.col)) <= SAFE_ZONE
  ) {
    return ["warn", "The runner is too close to it. Tap further ahead."];
  }
  if (you.plan) return ["", `${chosen ? "Ready" : "You pass this time"}. Tap a cell to change your mind.`];
  const last = match.builds.findLast(({ by, move = 0 }) => by === me.id && move >= waveAt(match) - MOVES_PER_WAVE);
  const hint = match.barren
    ? "The runner will not wait for this one. You may still build."
    : "Block the shortest way well ahead of the runner, and leave a longer one.";
  return (last && resultOf(last)) ?? ["", hint];
}

/** A builder's tools, and the referee's word on their taps. */
export function BuildPanel({ match, building }: { match: Match; building: Building }) {
  const session = useSession();
  const { state, you } = session;
  const { tools } = artOf(state.game);
  const [tone, advice] = adviceFor(match, session, building);

  return (
    <section class="match-build" aria-label="Building">
      <p class={`notice ${tone}`} role="status">
        {advice}
      </p>
      <fieldset aria-label="Tools">
        {building.obstacles.map((id) => {
          const tool = tools[id];
          return (
            tool && (
              <Button key={id} aria-pressed={id === building.toolId} onClick={() => building.pick(id)}>
                <SpriteView sprite={[...glyphSprite(state.game, tool.glyph), ...(tool.eraser ?? [])]} />
                {tool.name}
              </Button>
            )
          );
        })}
      </fieldset>
      <div class="button-row">
        <Button
          icon="eye"
          aria-pressed={building.peeking}
          unavailable={!you.peeks && "You have used this round's peeks."}
          onClick={building.togglePeeking}
        >
          Peek ({you.peeks ?? 0})
        </Button>
        <Button aria-pressed={you.plan === "pass"} onClick={building.pass}>
          Pass
        </Button>
      </div>
    </section>
  );
}
