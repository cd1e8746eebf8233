import { useSession } from "../session";
import { sentences } from "../words";
import { questionOf } from "../words/poll";

/** In a full hall these would never let a screen reader finish a sentence. */
const CHATTER = new Set(["queued", "unqueued", "renamed", "role", "breakout_joined"]);

/** Reads out who did what. The board tells for itself what came of a move, and where the player is. */
export function Announcer() {
  const { recent, events = [], me, state } = useSession();
  const latest = events.length > 0 ? recent.slice(-events.length) : [];
  const news = latest.filter(({ type, by, member }) => !CHATTER.has(type) || by === me.id || member === me.id);
  return (
    <>
      <p class="visually-hidden" aria-live="polite" data-announcer>
        {sentences(news.filter(({ by, member }) => by || member))}
      </p>
      <p class="visually-hidden" aria-live="polite">
        {state.poll?.open && `A poll is open: ${questionOf(state.poll, state.game)}`}
      </p>
    </>
  );
}
