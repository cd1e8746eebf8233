import { useState } from "preact/hooks";
import { GameIcon } from "../board";
import { roomPath } from "../net/routes";
import { forgetRoom, recentRooms } from "../net/storage";
import type { GameInfo } from "../protocol";
import { Button } from "../ui/Button";
import { ago } from "../words/time";

const SHOWN_AT_FIRST = 4;

/** The rooms that this browser has been in. */
export function RecentRooms({ games }: { games?: GameInfo[] }) {
  const [rooms, setRooms] = useState(recentRooms);
  const [all, showAll] = useState(false);
  if (rooms.length === 0) return null;

  function forget(code: string) {
    forgetRoom(code);
    setRooms(rooms.filter((room) => room.code !== code));
  }

  return (
    <section class="stack" aria-labelledby="recent-rooms">
      <div class="row">
        <h2 id="recent-rooms">Your recent rooms</h2>
        {rooms.length > SHOWN_AT_FIRST && (
          <Button look="ghost small" aria-expanded={all} onClick={() => showAll(!all)}>
            {all ? "Show fewer" : `Show all ${rooms.length}`}
          </Button>
        )}
      </div>
      <ul class="recent-rooms plain-list">
        {(all ? rooms : rooms.slice(0, SHOWN_AT_FIRST)).map(({ code, title, game, host, visited }) => {
          const name = title || games?.find(({ name }) => name === game)?.title || game;
          return (
            <li key={code}>
              <a href={roomPath(code)}>
                <GameIcon game={game} />
                <span>
                  <b dir="auto">{name}</b>
                  <span class="muted small">{[code, host && "host", ago(visited)].filter(Boolean).join(" · ")}</span>
                </span>
              </a>
              <Button look="ghost small" icon="close" label={`Forget ${name}, ${code}`} onClick={() => forget(code)} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
