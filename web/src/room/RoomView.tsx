import { useEffect, useState } from "preact/hooks";
import { useSolver } from "../host/useSolver";
import { LessonCard } from "../lesson/LessonCard";
import { asksAboutText, holdsCode } from "../lesson/words";
import { roomPath } from "../net/routes";
import { Announcer } from "../parts/Announcer";
import { RoomHeader } from "../parts/RoomHeader";
import { RulesDialog } from "../parts/RulesDialog";
import { SecretsNote } from "../parts/SecretsNote";
import { LiveGame } from "../play/LiveGame";
import { useSession } from "../session";
import { CodeButton, StudentBar } from "../student/StudentBar";
import type { Frame } from "../timeline/history";
import { Review } from "../timeline/Review";
import { useReview } from "../timeline/useReview";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { onDemand } from "../ui/onDemand";
import { AnswersLink } from "./AnswersLink";
import { ClassPoll } from "./ClassPoll";
import { Feed } from "./Feed";
import { People } from "./People";
import { useInSight } from "./useInSight";
import "./parts.css";
import "./RoomView.css";

const HostPanel = onDemand(async () => (await import("../host/HostPanel")).HostPanel);
const Overview = onDemand(async () => (await import("../host/Overview")).Overview);
const SolverCard = onDemand(async () => (await import("../host/SolverCard")).SolverCard);
const LessonControls = onDemand(async () => (await import("../lesson/LessonControls")).LessonControls);
const TakeHomeDialog = onDemand(async () => (await import("../timeline/TakeHome")).TakeHomeDialog);

interface Props {
  /** Takes a host into a breakout room. */
  onVisit?: (code: string) => void;
  /** Takes a host out of this breakout room. */
  onLeave?: () => void;
}

export function RoomView({ onVisit, onLeave }: Props) {
  const session = useSession();
  const { state, hosting, send } = session;
  const lastGroup = session.you.last_breakout;
  const solver = useSolver(session);
  const [pointing, setPointing] = useState(false);
  const [reviewFrom, review] = useReview();
  const [past, setPast] = useState<Frame>();
  const [dialog, show] = useState<"rules" | "take home">();
  const close = () => show(undefined);
  const overseeing = hosting && state.breakout && onVisit;
  const finished = state.lesson?.next === "end" && !state.poll;

  // Nobody should miss their turn or a question for being in the past. A repeating poll counts once, or it would
  // leave no peace.
  const round = state.poll?.repeat ? "repeating" : state.poll?.open && state.poll.id;
  useEffect(() => {
    if (round) review(undefined);
  }, [round]);
  useEffect(() => review(undefined), [session.seated, state.breakout?.id, state.lesson?.step]);
  // Nor should a host's tools change a board that the past is standing in front of.
  const { events, me } = session;
  useEffect(() => {
    if (events?.some(({ by }) => by === me.id)) review(undefined);
  }, [session.boardSeq]);

  useEffect(() => {
    if (solver.open) review(undefined);
  }, [solver.open]);

  const reviewing = reviewFrom !== undefined;
  useInSight(session, { round, reviewing, hinting: solver.open });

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
      {(overseeing || state.parent) && <ClassPoll />}
      <StudentBar />
      <main
        class="room-main with-aside"
        data-poll={state.poll?.stale ? undefined : state.poll?.kind}
        data-code={holdsCode(state) && (!hosting || "host")}
      >
        {state.lesson && !hosting && (
          <LessonCard lesson={state.lesson} folded={!!state.poll && !asksAboutText(state)}>
            {finished && <AnswersLink look="primary" />}
          </LessonCard>
        )}
        {reviewing ? (
          <Review from={reviewFrom} onFrame={setPast} onLive={() => review(undefined)} />
        ) : overseeing ? (
          <Overview onVisit={onVisit} />
        ) : (
          <LiveGame pointing={pointing && hosting} hint={solver.hint?.moves} onReplay={() => review(state.began ?? 0)}>
            {solver.open && <SolverCard solver={solver} />}
          </LiveGame>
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
            {!hosting && !finished && <AnswersLink look="ghost small" />}
            <CodeButton />
            <SecretsNote state={state} />
          </div>
        )}
        <div class="room-aside">
          {state.lesson && hosting && <LessonControls lesson={state.lesson} />}
          {hosting ? <HostPanel solver={solver} pointing={pointing} onPointing={togglePointing} /> : <People />}
          {hosting && <Feed />}
        </div>
        {!overseeing && (hosting ? <People /> : <Feed />)}
        <Announcer />
      </main>
      {dialog === "rules" && <RulesDialog board={state} onClose={close} />}
      {dialog === "take home" && (
        <TakeHomeDialog
          room={session}
          state={state}
          shown={(reviewing && past) || session}
          boardSeq={reviewing ? undefined : session.boardSeq}
          onClose={close}
        />
      )}
    </div>
  );
}
