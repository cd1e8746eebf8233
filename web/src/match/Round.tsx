import { useState } from "preact/hooks";
import { MovePad, useMoveKeys } from "../board";
import { Controls } from "../parts/Controls";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { AimMarks, BuildPanel } from "./Building";
import { MatchStage } from "./MatchStage";
import { RoundSummary } from "./RoundSummary";
import { Scores } from "./Scores";
import { TurnBanner } from "./TurnBanner";
import { useAim } from "./useAim";
import { contestant, turnsBefore } from "./words";

/** A round as a runner, a builder or an onlooker has it. Nothing changes size between turns, so no control moves. */
export function Round({ match }: { match: Match }) {
  const { state, status, events, pointer, me, send } = useSession();
  const between = match.phase === "between";
  const running = !between && match.runner === me.id;
  const building = !between && turnsBefore(match, me.id) !== undefined;
  const aiming = useAim(match, building);

  const waiting = match.turn !== me.id;
  // A toast would still say "wait" when the turn has come back.
  const [early, setEarly] = useState({ deadline: match.deadline, presses: 0 });

  function move(text: string) {
    if (waiting) setEarly({ deadline: match.deadline, presses: early.presses + 1 });
    else send({ type: "command", text });
  }
  useMoveKeys(state.game, running ? move : undefined);

  function controls() {
    if (between) return <RoundSummary match={match} />;
    if (building) return <BuildPanel match={match} aiming={aiming} />;
    if (!running) {
      const playing = me.id in match.scores;
      return (
        <p class="notice centred">
          {playing ? "You have no more edits in this round." : "You are watching this match."}
        </p>
      );
    }
    return (
      <section class="match-run" aria-label="Running" data-waiting={waiting}>
        <MovePad game={state.game} onMove={move} />
        {early.presses > 0 && early.deadline === match.deadline ? (
          <p key={early.presses} class="match-wait small centred" role="alert">
            Wait for <bdi>{match.computer ? "the computer" : contestant(match, match.turn).name}</bdi> to build
          </p>
        ) : (
          <p class="muted small centred">
            Reach the goal for <strong>{match.worth}</strong> points
          </p>
        )}
      </section>
    );
  }

  return (
    <main class="match-round">
      {match.rounds > 1 && <Scores match={match} me={me.id} />}
      <TurnBanner match={match} me={me.id} />
      <MatchStage
        match={match}
        board={state}
        status={status}
        events={events}
        pointer={pointer}
        onMove={running ? move : undefined}
        onCell={building ? aiming.aimAt : undefined}
        overlay={building && <AimMarks aiming={aiming} />}
      />
      <Controls>{controls()}</Controls>
    </main>
  );
}
