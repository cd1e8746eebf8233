import { useEffect } from "preact/hooks";
import { toast } from "../ui/toast";
import type { Session } from "./session";

const NEW_ROLES: Record<string, string> = { host: "You are now a host", editor: "You can now edit the board" };

/** Tells this member when someone else has given them something to do. */
export function useNews({ events, me }: Session): void {
  useEffect(() => {
    for (const { type, by, member, text } of events ?? []) {
      if (member !== me.id || by === me.id) continue;
      const news = type === "seated" ? "It is your turn to play" : type === "role" && NEW_ROLES[text ?? ""];
      if (news) toast(news);
    }
  }, [events]);
}
