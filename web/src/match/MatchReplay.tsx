import { Controls } from "../parts/Controls";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { useHeldBack } from "../ui/taps";
import { MatchStage } from "./MatchStage";
import { Scores } from "./Scores";
import { TurnBanner } from "./TurnBanner";
import { useReplay } from "./useReplay";

const SECOND_TAP_MS = 600;

/** A finished match played again from the room's history, for this member alone. */
export function MatchReplay({ match, onDone }: { match: Match; onDone: () => void }) {
  const { me } = useSession();
  const { first, last, position, frame, problem, playing, goTo, togglePlaying } = useReplay(match, onDone);
  // The slider turns up where Replay was pressed, and a second tap would throw it into mid-match.
  const [held] = useHeldBack(SECOND_TAP_MS);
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
        {problem ? (
          <p class="notice warn centred" role="alert">
            The replay goes on when the server is back.
          </p>
        ) : (
          <input
            type="range"
            aria-label="Step"
            aria-valuetext={`Step ${position - first} of ${last - first}`}
            disabled={held}
            min={first}
            max={last}
            value={position}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
        )}
        <div class="button-row">
          <Button
            icon="back"
            label="Step back"
            repeats
            unavailable={position <= first && "This is the start of the match."}
            onClick={() => goTo(position - 1)}
          />
          <Button
            icon={playing ? "pause" : "play"}
            label={playing ? "Pause" : "Play the replay"}
            onClick={togglePlaying}
          />
          <Button
            icon="next"
            label="Step forward"
            repeats
            unavailable={position >= last && "This is the end of the match."}
            onClick={() => goTo(position + 1)}
          />
          <Button look="primary" icon="trophy" onClick={onDone}>
            Podium
          </Button>
        </div>
      </Controls>
    </main>
  );
}
