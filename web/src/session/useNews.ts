import { useEffect, useRef } from "preact/hooks";
import { isEditable } from "../games/catalogue";
import type { GameEvent } from "../protocol";
import { isRunning } from "../protocol/poll";
import { clearDialogs } from "../ui/Dialog";
import { clearToast, toast, toastNews } from "../ui/toast";
import type { Session } from "./index";
import { canEdit } from "./useMode";

/** Whether this member has themselves done one of these things since they were last told anything. */
type Did = (...types: string[]) => boolean;

/** One thing that a member may do. It says how that differs now, if it does: a gain as it is, and a loss or a wait as `{ less }`. */
type Right = (was: Session, now: Session, did: Did) => string | { less: string } | false | undefined;

const seat: Right = (was, now, did) => {
  const { state } = now;
  // A match has turns of its own, and in a breakout the seats that matter are the groups'.
  if (state.match?.status === "playing" || state.breakout) return;
  if (was.seated === now.seated || did("seated", "unseated")) return;
  if (!now.seated) return { less: state.seat ? `${state.seat.name} has the seat now` : "You no longer have the seat" };
  if (isRunning(state.poll)) return { less: "You have the seat, and can play once the poll has closed" };
  return state.status === "playing" ? "It is your turn to play" : "You have the seat, and can start the next game";
};

const line: Right = (was, { you, seated, recent, me }) => {
  if (!was.you.queue_position || you.queue_position || seated) return;
  // The place comes in a message of its own, some time after the event.
  const last = recent.findLast(({ type, by }) => by === me.id && type.includes("queue"));
  return (last?.type ?? "queued") === "queued" && { less: "You are no longer in line" };
};

const role: Right = (was, now, did) => {
  if (was.role === now.role || did("role")) return;
  if (now.hosting) return "You are now a host";
  if (was.hosting) return { less: `You are no longer a host${canEdit(now) ? ", but can still edit the board" : ""}` };
  if (now.state.breakout) return;
  if (now.role === "spectator") return { less: "You can no longer edit the board" };
  if (canEdit(now)) return "You can now edit the board";
  return now.state.settings.editing === "off"
    ? "You are an editor, but editing is turned off for now"
    : "You can edit the board once you leave the seat";
};

const editing: Right = (was, now) => {
  const [from, to] = [was.state.settings.editing, now.state.settings.editing];
  if (from === to || now.state.breakout || !isEditable(now.state.game)) return;
  if (from === "open" && now.state.secrets && was.state.began !== now.state.began)
    return { less: "This board has hidden cells, so editing is now by invitation" };
  if (now.hosting || was.role !== now.role) return;
  if (now.role === "editor")
    return to === "off" ? { less: "A host has turned editing off" } : from === "off" && "Editing is on again";
  if (to === "open") return "Anyone may now edit the board";
  return from === "open" && { less: "Editing is no longer open to everyone" };
};

const naming: Right = (was, now) => {
  const { names } = now.state.settings;
  if (names === was.state.settings.names || now.hosting || now.state.parent) return;
  return names === "free" ? "You can now choose your own name" : { less: "Everyone now goes by a generated name" };
};

const vote: Right = (was, now, did) => {
  const { poll, lesson } = now.state;
  if (!isRunning(was.state.poll) || isRunning(poll) || lesson?.step !== was.state.lesson?.step) return;
  if (poll?.deserted) return { less: "Nobody voted for three rounds, so steering has stopped" };
  if (did("poll_cancelled", "poll_closed")) return;
  // After a gap there is no telling whether it had a result first.
  if (!poll) return { less: "The poll has been put away" };
  return now.seated && !now.hosting && !poll.step && now.state.status === "playing" && "It is your turn to play";
};

/**
 * Tells this member when someone else, or the room itself, has changed what they may do. It goes by the state, so that
 * it is true, and is not missed in a gap. The events only say whether they did it themselves.
 */
export function useNews(session: Session | undefined): void {
  const before = useRef(session);
  useEffect(() => {
    const was = before.current;
    before.current = session;
    if (!was || !session || session.state.lesson?.pace === "own") return;
    const { recent, me } = session;
    const fresh = was.recent === recent ? [] : recent.slice(recent.indexOf(was.recent.at(-1) as GameEvent) + 1);
    const own = fresh.filter(({ by }) => by === me.id);
    const did: Did = (...types) => own.some(({ type }) => types.includes(type));

    const news = [seat, line, role, editing, naming, vote].flatMap((right) => right(was, session, did) || []);
    // A repeating poll counts once, or it would leave no peace.
    const { poll } = session.state;
    const opened = poll?.open && poll.id !== was.state.poll?.id && !(poll.repeat && was.state.poll?.repeat);
    if (opened && !session.hosting && !clearDialogs()) news.push({ less: "A poll is open. Close this to vote" });

    const dropped = own.find(({ type, text }) => type === "restarted" && text);
    if (own.some(({ unkept }) => unkept))
      news.push("That edit does not fit the start of the game, so a restart will drop it");
    else if (dropped) news.push(`Restarted, ${dropped.text}`);

    const text = [...new Set(news.map((item) => (typeof item === "string" ? item : item.less)))].join(". ");
    if (text) (news.every((item) => typeof item === "string") ? toast : toastNews)(text);
    else if (opened && !session.hosting) clearToast();
  }, [session?.state, session?.you]);
}
