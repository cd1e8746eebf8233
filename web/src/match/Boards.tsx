import { useState } from "preact/hooks";
import { MiniBoard } from "../board";
import { getGames } from "../net/api";
import type { Board, LevelInfo, RoomRequest } from "../protocol";
import { useSendAndClose, useSession } from "../session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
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
  const [replacing, setReplacing] = useState<RoomRequest>();
  const close = () => setReplacing(undefined);
  const sendAndClose = useSendAndClose(close);
  const own =
    state.can_undo ||
    !games.some(({ name, levels }) => name === state.game && levels.some((level) => isOn(state, level)));
  const load = own ? setReplacing : send;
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
              onClick={() => load({ type: "load", game: game.name, level: level.level, options: level.options })}
            >
              <MiniBoard board={level.state} />
              {level.title}
            </Button>
          )),
      )}
      {replacing && (
        <Dialog title="Replace the room's board?" onClose={close}>
          <p>
            It has been edited or played on. You can play the match on it, or bring it back later from the timeline.
          </p>
          <div class="button-row">
            <Button onClick={close}>Keep it</Button>
            <Button look="danger" onClick={() => sendAndClose(replacing)}>
              Replace it
            </Button>
          </div>
        </Dialog>
      )}
    </fieldset>
  );
}
