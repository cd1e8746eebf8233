import { useEffect, useState } from "preact/hooks";
import { isEditable } from "../games/catalogue";
import type { Session } from "./index";

export type Mode = "play" | "edit" | "watch";

export interface Modes {
  mode: Mode;
  /** Whether this member edits, or may start to with one click. */
  mayEdit: boolean;
  choose: (mode: Mode) => void;
}

/** Whether the server would take this member's edits as things stand. */
export function canEdit({ state, role, hosting, seated }: Session): boolean {
  if (state.challenge && state.lesson?.limits?.edits === 0) return false;
  return hosting || (role === "editor" && state.settings.editing !== "off" && (!seated || !!state.parent));
}

/** What this member is doing. The seat and the role decide most of it; the rest is this tab's choice. */
export function useMode(session: Session): Modes {
  const { state, role, hosting, seated, you, send } = session;
  const [chosen, setChosen] = useState<Mode>();
  useEffect(() => {
    if (seated) setChosen(undefined);
  }, [seated]);

  const { editing } = state.settings;
  const inGroup = state.parent !== undefined;
  const editsFromSeat = hosting || inGroup;
  const isEditor = hosting || (role === "editor" && editing !== "off");
  const edits = canEdit(session) && isEditable(state.game);
  const usual = seated ? "play" : edits && !hosting && chosen !== "watch" ? "edit" : "watch";

  function choose(mode: Mode) {
    const inLine = seated || you.queue_position !== undefined;
    setChosen(mode);
    if (mode === "play" && !inLine) send({ type: "take_seat" });
    if (mode === "edit" && !isEditor) send({ type: "set_role", role: "editor" });
    // A place in line is given up only by the button that says so.
    if (seated && (mode === "watch" || (mode === "edit" && !editsFromSeat))) send({ type: "leave_seat" });
    // An invited editor keeps the role, which only the host could give back.
    if (mode === "watch" && role === "editor" && editing === "open" && !inGroup) {
      send({ type: "set_role", role: "spectator" });
    }
  }

  return {
    mode: chosen === "edit" && edits ? "edit" : usual,
    mayEdit: isEditor || (editing === "open" && !inGroup),
    choose,
  };
}
