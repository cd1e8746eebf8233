import type { NewRoom } from "../net/api";
import type { GameInfo } from "../protocol";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";

/** A newcomer sees at once what a wall does there. */
const FIRST_BOARD = "hedges";

/** One press to a match's lobby, where another board can be chosen. */
export function PlayMatch({ games, onOpen }: { games?: GameInfo[]; onOpen: (room: NewRoom) => Promise<void> }) {
  const { run, busy, problem } = useAction();
  const offered = (games ?? []).flatMap(({ name, levels }) =>
    levels.filter(({ match }) => match).map((level) => ({ ...level, game: name })),
  );
  const first = offered.find(({ id }) => id === FIRST_BOARD) ?? offered[0];
  return (
    <>
      <div class="row">
        <Button
          look="primary large"
          icon="trophy"
          unavailable={busy || (!first && "The games have not loaded yet.")}
          onClick={() =>
            first && run(() => onOpen({ game: first.game, level: first.level, options: first.options, lobby: true }))
          }
        >
          Play a match
        </Button>
        <span class="muted small">For 2 to 8 players, or you against the computer</span>
      </div>
      <Problem text={problem} />
    </>
  );
}
