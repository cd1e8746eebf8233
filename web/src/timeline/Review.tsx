import { Controls } from "../room/Controls";
import { CopyRoom } from "../room/CopyRoom";
import { useSession } from "../room/session";
import { Button } from "../ui/Button";
import { PastStage, TimelineCard } from "./TimelineCard";
import { useTimeline } from "./useTimeline";

/** A private look at the room's past, in place of the live board. */
export function Review({ from, onLive }: { from: number; onLive: () => void }) {
  const session = useSession();
  const { state, seq, hosting, send } = session;
  const timeline = useTimeline(session, from, seq, `${state.secrets} ${state.settings.names}`);
  const shown = timeline.frame?.seq;

  return (
    <>
      <PastStage timeline={timeline} fallback={state} />
      <Controls>
        <TimelineCard timeline={timeline}>
          <Button look="primary" onClick={onLive}>
            Back to live
          </Button>
          {hosting && (
            <Button
              icon="undo"
              unavailable={shown === undefined || shown >= seq}
              onClick={async () => shown !== undefined && (await send({ type: "rewind", seq: shown })) && onLive()}
            >
              Rewind for all
            </Button>
          )}
          {!hosting && state.secrets !== "hidden" && <CopyRoom room={session} state={state} seq={shown} />}
        </TimelineCard>
      </Controls>
    </>
  );
}
