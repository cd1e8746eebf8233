import { MiniBoard } from "../board";
import { motionAllowed } from "../board/motion";
import { roomPath } from "../net/routes";
import { RuleList } from "../parts/RuleList";
import { useGame, useSession } from "../session";
import { Button } from "../ui/Button";
import { QrCode } from "../ui/QrCode";
import { copyLink, LocalOnlyWarning, RoomCode, useShareBase } from "../ui/share";
import { Boards } from "./Boards";
import { HowTo } from "./HowTo";
import { Lineup } from "./Lineup";

/** Where friends gather before a match. */
export function Lobby() {
  const { state, hosting, send } = useSession();
  const same = !!state.lineup?.same_board;
  const game = useGame(state.game);
  return (
    <main class="match-lobby">
      <div>
        <Invitation />
        <Lineup>
          {hosting && (
            <Button look="ghost small match-to-boards" icon="down" onClick={showBoards}>
              Choose the board
            </Button>
          )}
        </Lineup>
      </div>
      <div>
        <section class="card" aria-label="How a match works">
          <h2>How a match works</h2>
          <HowTo />
        </section>
        <section class="card" aria-label="The board">
          <div class="match-board-now">
            <MiniBoard board={state} label="The board" />
            <div>
              <h2>{game?.title}</h2>
              <RuleList board={state} small />
            </div>
          </div>
          {hosting ? (
            <label class="match-fresh">
              <input
                type="checkbox"
                checked={!same}
                onChange={() => send({ type: "match_lineup", same_board: !same })}
              />
              A new board like this one for each round
            </label>
          ) : (
            <p class="muted small">
              {same ? "Every round is on this board." : "Each round has a new board like this one."}
            </p>
          )}
          {state.secrets && same && (
            <p class="notice info">Nothing is hidden in a match: everyone will see this whole board.</p>
          )}
          {hosting && <Boards />}
        </section>
      </div>
    </main>
  );
}

function Invitation() {
  const { code } = useSession();
  const base = useShareBase();
  const url = base && base.url + roomPath(code);
  return (
    <section class="card match-invitation" aria-label="How to join">
      {url && !base.localOnly && <QrCode url={url} />}
      <div>
        <h2 class="eyebrow">Friends join with</h2>
        <RoomCode code={code} />
        {url && (
          <Button look="small" icon="link" onClick={() => copyLink(url)}>
            Copy the link
          </Button>
        )}
      </div>
      {base?.localOnly && <LocalOnlyWarning />}
    </section>
  );
}

/** On a phone they are two screens down. */
function showBoards() {
  const first = document.querySelector<HTMLElement>(".match-boards button");
  first?.focus({ preventScroll: true });
  first?.scrollIntoView({ block: "center", behavior: motionAllowed() ? "smooth" : "auto" });
}
