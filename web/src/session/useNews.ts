import { useEffect, useRef } from "preact/hooks";
import { toast } from "../ui/toast";
import type { Session } from "./index";
import { canEdit } from "./useMode";

function roleNews(session: Session): string | undefined {
  if (session.role !== "editor") return session.hosting ? "You are now a host" : undefined;
  if (canEdit(session)) return "You can now edit the board";
  return session.state.settings.editing === "off"
    ? "You are an editor, but editing is turned off for now"
    : "You can edit the board once you leave the seat";
}

/**
 * Tells this member when someone else has given them something to do. It goes by the state, so that it is true, and
 * is not missed in a gap. The events only say whether they did it themselves.
 */
export function useNews(session: Session): void {
  const { events, me, seated, role } = session;
  const before = useRef({ seated, role });
  useEffect(() => {
    const was = before.current;
    before.current = { seated, role };
    const own = (kind: string) =>
      events?.some(({ type, by, member }) => type === kind && by === me.id && member === by);
    const news = role !== was.role && !own("role") && roleNews(session);
    if (seated && !was.seated && !own("seated")) toast("It is your turn to play");
    else if (news) toast(news);
  }, [seated, role]);

  useEffect(() => {
    const own = events?.filter(({ by }) => by === me.id) ?? [];
    const dropped = own.find(({ type, text }) => type === "restarted" && text);
    if (own.some(({ unkept }) => unkept))
      toast("That edit does not fit the start of the game, so a restart will drop it");
    else if (dropped) toast(`Restarted, ${dropped.text}`);
  }, [events]);
}
