import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { roomPath } from "../net/routes";
import { Announcer } from "../parts/Announcer";
import { RoomHeader } from "../parts/RoomHeader";
import { RuleList } from "../parts/RuleList";
import type { Match } from "../protocol/match";
import { useGame, useSendAndClose, useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { HowTo } from "./HowTo";
import { Lobby } from "./Lobby";
import { MatchReplay } from "./MatchReplay";
import { Podium } from "./Podium";
import { Round } from "./Round";
import { SoundButton } from "./SoundButton";
import { MAX_CONTESTANTS } from "./words";

/** The room's page while it shows a lobby, a match or a podium. `onLeave` takes this member alone back to the board. */
export function MatchRoom({ onLeave }: { onLeave: () => void }) {
  const { code, state, hosting, me, send } = useSession();
  const { match } = state;
  const playing = match?.status === "playing";
  const [dialog, show] = useState<"rules" | "stop">();
  const close = () => show(undefined);
  const [replayed, replay] = useState<number>();
  const replaying = !!match && replayed === match.id;
  const mine = match?.turn === me.id;

  // Nobody should miss their turn behind the rules, or for having scrolled away.
  useEffect(() => {
    if (!playing || (mine && dialog === "rules")) close();
  }, [mine, playing]);
  useLayoutEffect(() => void scrollTo(0, 0), [match?.id, match?.status, mine, replaying]);

  return (
    <div class="room match" data-board={playing || replaying}>
      <RoomHeader />
      {!match ? (
        <Lobby />
      ) : playing ? (
        <Round match={match} />
      ) : replaying ? (
        <MatchReplay match={match} onDone={() => replay(undefined)} />
      ) : (
        <Finished key={match.id} match={match} onReplay={() => replay(match.id)} />
      )}
      <footer class="match-extras">
        <SoundButton />
        {match && (
          <Button look="ghost small" icon="help" onClick={() => show("rules")}>
            Rules
          </Button>
        )}
        {hosting && (
          <a class="btn ghost small" href={roomPath(code, "projector")} target="_blank" rel="noopener">
            <Icon name="screen" /> Projector
          </a>
        )}
        {playing
          ? hosting && (
              <Button look="ghost small" icon="close" onClick={() => show("stop")}>
                Stop
              </Button>
            )
          : !replaying && (
              <Button
                look="ghost small"
                icon="back"
                heldFor={0}
                onClick={hosting ? () => send({ type: "match_close" }) : onLeave}
              >
                Back to the room
              </Button>
            )}
      </footer>
      <Announcer />
      {dialog === "rules" && <MatchRules onClose={close} />}
      {dialog === "stop" && <Stop onClose={close} />}
    </div>
  );
}

function Finished({ match, onReplay }: { match: Match; onReplay: () => void }) {
  const { presence, hosting, me, send } = useSession();

  // Those who are still here play again, and the first to run last time now runs last. A small room's newcomers join in.
  const here = (presence.members ?? []).map(({ id }) => id);
  const order = [...match.contestants.slice(1), ...match.contestants.slice(0, 1)].map(({ id }) => id);
  const whole = presence.count <= MAX_CONTESTANTS;
  const stayed = order.filter((id) => here.includes(id) || here.length < presence.count);
  const newcomers = whole ? here.filter((id) => id !== me.id && !order.includes(id)) : [];
  const members = [...stayed, ...newcomers];
  const rematch = (computer = match.computer) =>
    send({ type: "match_start", members: members.length > 0 ? members : undefined, computer });

  return (
    <main class="match-finished">
      <Podium match={match} me={me.id} />
      {hosting ? (
        <div class="button-row">
          <Button look="primary large" icon="restart" heldFor={match.id} onClick={() => rematch()}>
            Rematch
          </Button>
          {match.computer && members.length === 1 && (
            <Button
              look="large"
              heldFor={match.id}
              onClick={() => rematch(match.computer === "easy" ? "hard" : "easy")}
            >
              Play on {match.computer === "easy" ? "hard" : "easy"}
            </Button>
          )}
        </div>
      ) : (
        <p class="notice info centred">Stay here for a rematch. The host starts it.</p>
      )}
      <div class="button-row">
        <Button icon="history" onClick={onReplay}>
          Replay
        </Button>
        {hosting && (
          <Button icon="grid" heldFor={match.id} onClick={() => send({ type: "match_lobby" })}>
            Another board
          </Button>
        )}
      </div>
    </main>
  );
}

function MatchRules({ onClose }: Closable) {
  const { state } = useSession();
  const game = useGame(state.game);
  return (
    <Dialog title="How a match works" onClose={onClose}>
      <HowTo />
      <h3>{game?.title}</h3>
      <RuleList board={state} />
      <p class="muted small">Par is the fewest moves that win from here. The dots count the round's edits.</p>
    </Dialog>
  );
}

function Stop({ onClose }: Closable) {
  const sendAndClose = useSendAndClose(onClose);
  return (
    <Dialog title="Stop the match?" onClose={onClose}>
      <p>It ends for everyone, with the scores as they stand.</p>
      <div class="button-row">
        <Button onClick={onClose}>Play on</Button>
        <Button look="danger" onClick={() => sendAndClose({ type: "match_stop" })}>
          Stop the match
        </Button>
      </div>
    </Dialog>
  );
}
