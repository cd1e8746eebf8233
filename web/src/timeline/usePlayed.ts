import { useEffect, useState } from "preact/hooks";
import { ApiError, errorMessage, getPlayed, isForbidden, type RoomAccess } from "../net/api";
import type { PlayedGame } from "../protocol";

const RETRY_MS = 3_000;

interface Played {
  games?: PlayedGame[];
  head?: number;
  /** The protocol's code for why the last try failed, if it did. */
  failure?: string;
  /** The server's reason, if this member may not see them. */
  refusal?: string;
}

/** A room's games, read again when `version` changes, and every so often if `everyMs` is given. */
export function usePlayed({ code, token }: RoomAccess, version: unknown, everyMs?: number): Played {
  const [played, setPlayed] = useState<Played>({});

  useEffect(() => {
    let timer: number | undefined;
    let wanted = true;
    async function read(first = false) {
      const answer: Played =
        document.hidden && !first
          ? {}
          : await getPlayed({ code, token }).then(
              (list) => ({ ...list, failure: undefined, refusal: undefined }),
              (error) => ({
                failure: error instanceof ApiError ? error.code : "offline",
                refusal: isForbidden(error) ? errorMessage(error) : undefined,
              }),
            );
      if (!wanted) return;
      setPlayed((known) => ({ ...known, ...answer }));
      const wait = answer.games ? everyMs : RETRY_MS;
      if (wait) timer = self.setTimeout(read, wait);
    }
    read(true);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [code, token, version]);

  return played;
}

/** The game that someone means by "this one": just after Play again, that is the one before. */
export function lastPlayed(games: PlayedGame[], began: number): PlayedGame | undefined {
  let index = games.findIndex((game) => game.began === began);
  while (index > 0 && games[index]?.restarted && !games[index]?.played) index--;
  return games[index];
}
