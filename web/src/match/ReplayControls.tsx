import type { Match } from "../protocol/match";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { useHeldBack } from "../ui/taps";
import type { Replay } from "./useReplay";
import { contestant } from "./words";

const SECOND_TAP_MS = 600;

/** A button for each round of a replay, its slider, and its steps. */
export function ReplayControls({ match, replay, onDone }: { match: Match; replay: Replay; onDone: () => void }) {
  const { first, last, position, frame, problem, playing, goTo, playFrom, togglePlaying } = replay;
  // The slider turns up where Replay was pressed, and a second tap would throw it into mid-match.
  const [held] = useHeldBack(SECOND_TAP_MS);
  return (
    <>
      {match.rounds > 1 && (
        <fieldset class="match-rounds" aria-label="Rounds">
          {match.results.map(({ runner, seq = 0 }, before) => {
            const member = contestant(match, runner);
            return (
              seq >= first && (
                <Button
                  key={seq}
                  look="small"
                  aria-label={`Round ${before + 1}: ${member.name}`}
                  aria-pressed={frame?.state.match?.round === before + 1}
                  onClick={() => playFrom(seq)}
                >
                  <Avatar member={member} />
                  {match.results.length <= 3 ? `Round ${before + 1}` : before + 1}
                </Button>
              )
            );
          })}
        </fieldset>
      )}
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
    </>
  );
}
