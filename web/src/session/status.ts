import type { Status } from "../net/connection";
import type { IconName } from "../ui/Icon";

interface Explanation {
  title: string;
  detail: string;
  icon: IconName;
  /** The connection has stopped for good. */
  final?: boolean;
  /** What the person can do about it. */
  remedy?: "rejoin" | "reload" | "check";
}

export const EXPLANATIONS: Record<Exclude<Status, "live">, Explanation> = {
  connecting: { title: "Joining the room", detail: "This takes only a moment.", icon: "clock" },
  reconnecting: {
    title: "Reconnecting",
    detail: "The server is out of reach. This page catches up by itself when it is back.",
    icon: "restart",
  },
  paused: {
    title: "Storage paused",
    detail: "The server cannot save moves just now. Play resumes by itself.",
    icon: "pause",
  },
  blocked: {
    title: "Connection refused",
    detail: "The server does not take this address for its own. Its admin must set --public-url.",
    icon: "alert",
    remedy: "check",
  },
  full: {
    title: "This room is full",
    detail: "The room or its server has no space left. Keep this page open, and you will join as soon as there is.",
    icon: "users",
  },
  locked: {
    title: "This room is locked",
    detail: "The host is letting nobody new in. Ask them to unlock it, then try again.",
    icon: "lock",
    final: true,
    remedy: "reload",
  },
  removed: {
    title: "You were removed",
    detail: "A host removed you from this room.",
    icon: "alert",
    final: true,
    remedy: "rejoin",
  },
  ended: {
    title: "This room has ended",
    detail: "The server no longer has it. A host may have deleted it, or it expired, or the server lost its data.",
    icon: "check",
    final: true,
  },
  not_found: {
    title: "No room has that code",
    detail: "Check the code for a slip. A room also goes when its host deletes it, or after a long time unused.",
    icon: "alert",
    final: true,
  },
  bad_token: {
    title: "That key does not fit this room",
    detail: "If you followed a host link, check that all of it was copied.",
    icon: "lock",
    final: true,
    remedy: "rejoin",
  },
  unsupported_version: {
    title: "This page is out of date",
    detail: "The server has been upgraded, and a cache is still handing out the old page.",
    icon: "restart",
    final: true,
    remedy: "reload",
  },
  refused: {
    title: "The server closed the connection",
    detail: "It gave a reason that this page does not know.",
    icon: "alert",
    final: true,
    remedy: "reload",
  },
};

export const isFinal = (status: Status) => status !== "live" && EXPLANATIONS[status].final === true;

/** The status that an HTTP error's code amounts to. */
export function asStatus(code: string): Status {
  if (code === "unavailable") return "paused";
  return Object.hasOwn(EXPLANATIONS, code) ? (code as Status) : "reconnecting";
}
