import { useEffect, useMemo, useState } from "preact/hooks";
import { ApiError, getRoom, type RoomAccess } from "../net/api";
import type { Status } from "../net/connection";
import { storedToken } from "../net/storage";
import type { RoomState } from "../protocol";
import { Controls } from "../room/Controls";
import { CopyRoom } from "../room/CopyRoom";
import { Doorstep } from "../room/Doorstep";
import { Outcome } from "../room/Outcome";
import { Header } from "../room/RoomHeader";
import { parentCode } from "../room/session";
import { asStatus, isFinal } from "../room/status";
import { TakeHomeDialog } from "../room/TakeHomeDialog";
import { pageUrl, roomPath } from "../routes";
import { Button } from "../ui/Button";
import { ToastOutlet } from "../ui/toast";
import { PastStage, TimelineCard } from "./TimelineCard";
import { useTimeline } from "./useTimeline";

const RETRY_MS = 3_000;

/** A room's history by itself. Watching it does not join the room. */
export function ReplayPage({ code }: { code: string }) {
  const room = useMemo(() => ({ code, token: storedToken(parentCode(code)) }), [code]);
  const [latest, setLatest] = useState<{ seq: number; state: RoomState }>();
  const [status, setStatus] = useState<Status>("connecting");

  useEffect(() => {
    const load = () =>
      getRoom(room).then(setLatest, (error) => {
        const failure = asStatus(error instanceof ApiError ? error.code : "");
        setStatus(failure);
        if (!isFinal(failure)) setTimeout(load, RETRY_MS);
      });
    load();
  }, [room]);

  return latest ? <Replay room={room} {...latest} /> : <Doorstep code={code} status={status} />;
}

function Replay({ room, seq, state }: { room: RoomAccess; seq: number; state: RoomState }) {
  const timeline = useTimeline(room, 0, seq);
  const [taking, setTaking] = useState(false);
  const { frame } = timeline;

  return (
    <div class="room">
      <Header state={state} detail="A replay, for you alone">
        <a class="btn" href={pageUrl(roomPath(parentCode(room.code))).href}>
          Join live
        </a>
      </Header>
      <main class="room-main">
        <PastStage timeline={timeline} fallback={state} />
        <Controls>
          <TimelineCard timeline={timeline}>
            <CopyRoom room={room} state={state} seq={frame?.seq} />
            <Button icon="download" label="Take home" onClick={() => setTaking(true)} />
          </TimelineCard>
          {frame && frame.state.status !== "playing" && <Outcome board={frame.state} events={frame.events} />}
        </Controls>
      </main>
      {taking && <TakeHomeDialog room={room} state={state} onClose={() => setTaking(false)} />}
      <ToastOutlet />
    </div>
  );
}
