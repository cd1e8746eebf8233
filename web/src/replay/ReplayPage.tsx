import { useCallback, useEffect, useState } from "preact/hooks";
import { getRoom, type RoomAccess } from "../net/api";
import { keepInTab } from "../net/keys";
import { pageUrl, roomPath } from "../net/routes";
import { Controls } from "../parts/Controls";
import { CopyRoom } from "../parts/CopyRoom";
import { Doorstep, Forbidden } from "../parts/Doorstep";
import { Outcome } from "../parts/Outcome";
import { Header } from "../parts/RoomHeader";
import type { PlayedGame, RoomState } from "../protocol";
import { parentCode } from "../session";
import { asStatus, isFinal } from "../session/status";
import { TakeHomeDialog } from "../timeline/TakeHome";
import { PastStage, TimelineCard } from "../timeline/TimelineCard";
import { usePlayed } from "../timeline/usePlayed";
import { useTimeline } from "../timeline/useTimeline";
import { Button } from "../ui/Button";
import { ToastOutlet } from "../ui/toast";
import { useLoaded } from "../ui/useLoaded";

/** A replay does not join its room, so it asks this often whether the room has gone on, or gone. */
const REFRESH_MS = 5_000;

/** A room's history by itself. It opens on the game that its address names, or else on the last one played. */
export function ReplayPage({ room }: { room: RoomAccess }) {
  const { code } = room;
  const { games, head, failure, refusal } = usePlayed(room, code, REFRESH_MS);
  const state = useLoaded(useCallback(() => getRoom(room), [room, head]))?.state;
  const status = failure === "not_found" && games ? "ended" : failure ? asStatus(failure) : "connecting";

  useEffect(() => {
    if (state) keepInTab(parentCode(code), room.token);
  }, [!state]);

  if (refusal) return <Forbidden code={code} reason={refusal} />;
  if (!games || !state || isFinal(status)) return <Doorstep code={code} status={status} />;
  return <Replay room={room} state={state} games={games} head={head ?? 0} />;
}

interface Props {
  room: RoomAccess;
  state: RoomState;
  games: PlayedGame[];
  head: number;
}

function Replay({ room, state, games, head }: Props) {
  const asked = Number.parseInt(new URLSearchParams(location.search).get("game") ?? "", 10);
  const start =
    asked >= 0 && asked <= head ? asked : ((games.findLast(({ played }) => played) ?? games.at(-1))?.began ?? 0);
  const sight = [state.settings.names, ...games.filter(({ hidden }) => hidden).map(({ began }) => began)].join();
  const timeline = useTimeline(room, start, head, sight);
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
        <PastStage timeline={timeline} />
        <Controls>
          <TimelineCard timeline={timeline} games={games}>
            {frame && <CopyRoom room={room} state={state} hidden={frame.state.secrets === "hidden"} seq={frame.seq} />}
            <Button icon="download" label="Take home" onClick={() => setTaking(true)} />
          </TimelineCard>
          {frame && frame.state.status !== "playing" && <Outcome board={frame.state} />}
        </Controls>
      </main>
      {taking && frame && <TakeHomeDialog room={room} state={state} shown={frame} onClose={() => setTaking(false)} />}
      <ToastOutlet />
    </div>
  );
}
