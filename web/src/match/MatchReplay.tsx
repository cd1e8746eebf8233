import { Controls } from "../parts/Controls";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { MatchStage } from "./MatchStage";
import { ReplayControls } from "./ReplayControls";
import { Scores } from "./Scores";
import { TurnBanner } from "./TurnBanner";
import { useReplay } from "./useReplay";

/** A finished match played again from the room's history, for this member alone. */
export function MatchReplay({ match, onDone }: { match: Match; onDone: () => void }) {
  const { me } = useSession();
  const replay = useReplay(match, onDone);
  const { frame, playing } = replay;
  const shown = frame?.state.match;

  return (
    <main class="match-round match-replay">
      {frame && shown ? (
        <>
          {shown.rounds > 1 && <Scores match={shown} me={me.id} />}
          <TurnBanner match={shown} replayed />
          <MatchStage match={shown} board={frame.state} events={playing ? frame.events : undefined} />
        </>
      ) : (
        <section class="stage past-missing" aria-label="Game">
          <p class="muted centred">Fetching the match…</p>
        </section>
      )}
      <Controls>
        <ReplayControls match={match} replay={replay} onDone={onDone} />
      </Controls>
    </main>
  );
}
