import { useEffect, useRef, useState } from "preact/hooks";
import { getMembers, type RoomAccess } from "../net/api";
import type { MemberPage } from "../protocol";
import { useSession } from "../session";
import { toastError } from "../ui/toast";

/** However busy the room or the typing, the list is read no more often than this. */
const REFRESH_MS = 250;

async function readPages(room: RoomAccess, query: string, pages: number): Promise<MemberPage> {
  let all = await getMembers(room, query);
  for (let read = 1; read < pages && all.next; read++) {
    const page = await getMembers(room, query, all.next);
    all = { ...page, members: [...all.members, ...page.members] };
  }
  return all;
}

/** The first pages of the members who match, kept up with the room. */
export function useMembers(query: string, pages: number): MemberPage | undefined {
  const session = useSession();
  const { seat, queue, roles, settings } = session.state;
  const [found, setFound] = useState<MemberPage>();
  const readAt = useRef(0);
  const shownAt = useRef(0);

  useEffect(() => {
    async function read() {
      const startedAt = Date.now();
      readAt.current = startedAt;
      const page = await readPages(session, query, pages).catch(toastError);
      // A busy room outdates every answer before it arrives, so the newest so far is shown.
      if (!page || startedAt < shownAt.current) return;
      shownAt.current = startedAt;
      setFound(page);
    }
    const timer = setTimeout(read, Math.max(0, readAt.current + REFRESH_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [query, pages, seat, queue, roles, settings, session.presence]);

  return found;
}
