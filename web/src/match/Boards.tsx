import { MiniBoard } from "../board";
import { getGames } from "../net/api";
import type { Board, LevelInfo } from "../protocol";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { useLoaded } from "../ui/useLoaded";

/** A level without text is rolled afresh each time, so only its kind can be recognised. */
function isOn(board: Board, { level, state }: LevelInfo): boolean {
  const outline = ({ game, height, width, secrets, options }: Board) => [game, height, width, secrets, !options?.seed];
  const same = (of: (board: Board) => unknown) => String(of(board)) === String(of(state));
  return same(outline) && (!level || same(({ rows }) => Object.values(rows)));
}

/** The levels that make a good match, for the host to choose among. */
export function Boards() {
  const { state, send } = useSession();
  const games = useLoaded(getGames) ?? [];
  return (
    <fieldset class="match-boards" aria-label="Boards">
      {games.flatMap((game) =>
        game.levels
          .filter(({ match }) => match)
          .map((level) => (
            <Button
              key={`${game.name} ${level.id}`}
              aria-label={`${game.title}: ${level.title}`}
              aria-pressed={isOn(state, level)}
              onClick={() => send({ type: "load", game: game.name, level: level.level, options: level.options })}
            >
              <MiniBoard board={level.state} />
              {level.title}
            </Button>
          )),
      )}
    </fieldset>
  );
}
