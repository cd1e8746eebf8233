import { useRef } from "preact/hooks";
import { useMoveKeys } from "../board";
import type { Camera } from "../board/useCamera";
import { Controls } from "../parts/Controls";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { BuildMarks, BuildPanel } from "./Building";
import { MatchStage } from "./MatchStage";
import { RoundSummary } from "./RoundSummary";
import { RunPanel, useRunning } from "./Running";
import { Scores } from "./Scores";
import { TurnBanner } from "./TurnBanner";
import { useBuilding } from "./useBuilding";
import { builds } from "./words";

/** A round as a runner, a builder or an onlooker has it. Nothing changes size between turns, so no control moves. */
export function Round({ match }: { match: Match }) {
  const { state, status, events, pointer, me } = useSession();
  const between = match.phase === "between";
  const runner = !between && match.runner === me.id;
  const builder = builds(match, me.id);
  const camera = useRef<Camera>(null);
  const running = useRunning(match, camera);
  const building = useBuilding(match);
  useMoveKeys(state.game, runner ? running.move : undefined);

  function controls() {
    if (between) return <RoundSummary match={match} />;
    if (runner) return <RunPanel match={match} running={running} />;
    if (builder) return <BuildPanel match={match} building={building} />;
    return (
      <p class="notice centred">
        {me.id in match.scores ? "There is no more building in this round." : "You are watching this match."}
      </p>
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
        cameraRef={camera}
        onMove={runner ? running.move : undefined}
        onCell={builder ? building.tapCell : undefined}
        overlay={builder && <BuildMarks building={building} />}
      />
      <Controls>{controls()}</Controls>
    </main>
  );
}
