// All of a match that a room's first load holds. The screens come on demand.
import { useState } from "preact/hooks";
import { readStored, writeStored } from "../net/storage";
import type { RoomState } from "../protocol";
import { onDemand } from "../ui/onDemand";

export const MatchRoom = onDemand(async () => (await import("./screens")).MatchRoom);
export const MatchProjector = onDemand(async () => (await import("./screens")).MatchProjector);

/** Whether the room is showing a lobby, a match or a podium. */
export const hasMatch = ({ lobby, match }: RoomState) => !!(lobby ?? match);

/** Whether this member sees the match. They may step out of a lobby or a podium, since its host may never come back. */
export function useMatchShown(code: string, state: RoomState) {
  const [left, setLeft] = useState(readStored("left-match"));
  const screen = `${code} ${state.lobby?.id ?? state.match?.id}`;
  return {
    shown: hasMatch(state) && (state.match?.status === "playing" || left !== screen),
    leave() {
      writeStored("left-match", screen);
      setLeft(screen);
    },
  };
}
