import { useEffect } from "preact/hooks";
import { Controls } from "../parts/Controls";
import { CopyRoom } from "../parts/CopyRoom";
import { isRunning } from "../protocol/poll";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import type { Frame } from "./history";
import { PastStage, TimelineCard } from "./TimelineCard";
import { usePlayed } from "./usePlayed";
import { useTimeline } from "./useTimeline";

interface Props {
  from: number;
  /** Told which frame is on the screen. */
  onFrame?: (frame?: Frame) => void;
  onLive: () => void;
}

/** A private look at the room's past, in place of the live board. */
export function Review({ from, onFrame, onLive }: Props) {
  const session = useSession();
  const { state, seq, hosting, role, seated, send } = session;
  const timeline = useTimeline(session, from, seq, [state.secrets, state.settings.names, role, seated].join());
  const { games } = usePlayed(session, `${state.began} ${state.status} ${state.settings.names}`);
  useEffect(() => onFrame?.(timeline.frame), [timeline.frame]);
  const voting = isRunning(state.poll);
  // Nothing acts on a board other than the one that the slider names.
  const frame = timeline.behind ? undefined : timeline.frame;

  return (
    <>
      <PastStage timeline={timeline} news={voting ? "the class is voting now" : undefined} />
      <Controls>
        <TimelineCard timeline={timeline} games={games}>
          <Button look="primary" onClick={onLive}>
            {voting ? "Back to the vote" : "Back to live"}
          </Button>
          {hosting && (
            <Button
              icon="undo"
              unavailable={
                frame
                  ? frame.seq >= seq && "This is the present. Go back to an earlier step first."
                  : "That step has not arrived yet."
              }
              onClick={async () => frame && (await send({ type: "rewind", seq: frame.seq })) && onLive()}
            >
              Rewind for all
            </Button>
          )}
          {!hosting && timeline.frame && timeline.frame.state.secrets !== "hidden" && (
            <CopyRoom room={session} state={state} hidden={false} seq={timeline.frame.seq} />
          )}
        </TimelineCard>
      </Controls>
    </>
  );
}
