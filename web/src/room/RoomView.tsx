import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { HostPanel } from "../host/HostPanel";
import { Overview } from "../host/Overview";
import { useSolver } from "../host/useSolver";
import { roomPath } from "../routes";
import { Review } from "../timeline/Review";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Announcer } from "./Announcer";
import { Feed } from "./Feed";
import { LiveGame } from "./LiveGame";
import { People } from "./People";
import { RoomHeader } from "./RoomHeader";
import { RulesDialog } from "./RulesDialog";
import { SecretsNote } from "./SecretsNote";
import { useSession } from "./session";
import { TakeHomeDialog } from "./TakeHomeDialog";
import { useNews } from "./useNews";
import "./parts.css";
import "./RoomView.css";

interface Props {
  /** Takes a host into a breakout room. */
  onVisit?: (code: string) => void;
  /** Takes a host out of this breakout room. */
  onLeave?: () => void;
  /** The breakout room that this member has come back from. */
  lastGroup?: string;
}

export function RoomView({ onVisit, onLeave, lastGroup }: Props) {
  const session = useSession();
  const { state, hosting, send } = session;
  const solver = useSolver(session);
  const [pointing, setPointing] = useState(false);
  /** The step at which the private timeline was opened. */
  const [reviewFrom, review] = useState<number>();
  const [dialog, show] = useState<"rules" | "take home">();
  const close = () => show(undefined);
  const overseeing = hosting && state.breakout && onVisit;

  // Nobody should miss their turn or a question for being in the past. A repeating poll would leave no peace.
  const question = state.poll?.open && !state.poll.repeat ? state.poll.id : undefined;
  useEffect(() => {
    if (question) review(undefined);
  }, [question]);
  useEffect(() => review(undefined), [session.seated, state.breakout?.id]);
  useNews(session);

  // Nor for having scrolled the board out of sight.
  const round = state.poll?.repeat ? "repeating" : question;
  const reviewing = reviewFrom !== undefined;
  useLayoutEffect(() => {
    if (round) scrollTo(0, 0);
  }, [round]);
  useLayoutEffect(() => void scrollTo(0, 0), [session.seated && !hosting, state.breakout?.id, reviewing]);

  function togglePointing() {
    if (pointing) send({ type: "point" });
    else review(undefined);
    setPointing(!pointing);
  }

  // The board is where pointing happens: a phone scrolls to it, and a keyboard lands on it.
  useEffect(() => {
    if (pointing) document.querySelector<HTMLElement>("[role=grid]")?.focus();
  }, [pointing]);

  return (
    <div class="room">
      <RoomHeader onLeave={onLeave} />
      <main class="room-main with-aside">
        {reviewing ? (
          <Review from={reviewFrom} onLive={() => review(undefined)} />
        ) : overseeing ? (
          <Overview onVisit={onVisit} />
        ) : (
          <LiveGame pointing={pointing && hosting} hint={solver.hint?.moves} onReplay={() => review(0)} />
        )}
        {!overseeing && (
          <div class="room-extras">
            <Button look="ghost small" icon="help" onClick={() => show("rules")}>
              Rules
            </Button>
            <Button
              look="ghost small"
              icon="history"
              aria-pressed={reviewing}
              onClick={() => review(reviewing ? undefined : session.seq)}
            >
              Timeline
            </Button>
            <Button look="ghost small" icon="download" onClick={() => show("take home")}>
              Take home
            </Button>
            {lastGroup && (
              <a class="btn ghost small" href={roomPath(lastGroup, "replay")} target="_blank" rel="noopener">
                <Icon name="grid" /> Replay your breakout board
              </a>
            )}
            <SecretsNote state={state} />
          </div>
        )}
        <div class="room-aside">
          {hosting ? <HostPanel solver={solver} pointing={pointing} onPointing={togglePointing} /> : <People />}
          {hosting && <Feed />}
        </div>
        {!overseeing && (hosting ? <People /> : <Feed />)}
        <Announcer />
      </main>
      {dialog === "rules" && <RulesDialog board={state} onClose={close} />}
      {dialog === "take home" && <TakeHomeDialog room={session} state={state} onClose={close} />}
    </div>
  );
}
