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
import { Lineup } from "./Lineup";
import { Lobby } from "./Lobby";
import { MatchReplay } from "./MatchReplay";
import { Podium } from "./Podium";
import { Round } from "./Round";
import { SoundButton } from "./SoundButton";
import { useHurry } from "./useHurry";
import { lateBuilders } from "./words";

/** The room's page while it shows a lobby, a match or a podium. `onLeave` takes this member alone back to the board. */
export function MatchRoom({ onLeave }: { onLeave: () => void }) {
  const { code, state, hosting, me, send } = useSession();
  const { match } = state;
  const playing = match?.status === "playing";
  const [dialog, show] = useState<"rules" | "stop">();
  const close = () => show(undefined);
  const [replayed, replay] = useState<number>();
  const replaying = !!match && replayed === match.id;
  const runs = playing && match.runner === me.id && match.phase !== "between";
  const hurry = useHurry(match);
  const awaited = !!match && (lateBuilders(match).includes(me.id) || (runs && hurry));

  // Nobody should miss their turn behind the rules, or for having scrolled away.
  useEffect(() => {
    if (!playing || ((runs || awaited) && dialog === "rules")) close();
  }, [runs, awaited, playing]);
  useLayoutEffect(() => void scrollTo(0, 0), [match?.id, match?.status, runs, awaited, replaying]);

  return (
    <div class="room match" data-board={playing || replaying}>
      <RoomHeader />
      {!match ? (
        <Lobby />
      ) : playing ? (
        <Round key={`${match.id} ${match.round}`} match={match} />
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
  const { hosting, me, send } = useSession();
  return (
    <main class="match-finished">
      <Podium match={match} me={me.id}>
        <Lineup />
      </Podium>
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
      <h3>Good to know</h3>
      <ul class="rules">
        <li>"To go" is the length of the shortest way. A life that the shortest way itself costs is free.</li>
        <li>A builder may peek twice in a round, to hear what an obstacle would score.</li>
        <li>When nothing is left to block, the referee opens a new way on a board that it made.</li>
        <li>Among friends, a run ends after 30 seconds without a move. The runner gets one more try at the end.</li>
      </ul>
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
