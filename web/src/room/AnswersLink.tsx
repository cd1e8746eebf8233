import { useEffect } from "preact/hooks";
import { roomPath } from "../net/routes";
import { readStored, writeStored } from "../net/storage";
import { parentCode, useSession } from "../session";
import { Icon } from "../ui/Icon";

/** A student's way to what they missed. It stays out of sight in a room that has asked nothing. */
export function AnswersLink({ look }: { look: string }) {
  const { code, state } = useSession();
  const home = parentCode(code);
  const asked = !!state.lesson || (!!state.poll && state.poll.kind !== "move");
  useEffect(() => {
    if (asked) writeStored(`asked.${home}`, "yes");
  }, [home, asked]);
  if (!asked && !readStored(`asked.${home}`)) return null;
  return (
    <a class={`btn ${look}`} href={roomPath(home, "report")}>
      <Icon name="check" /> Your answers
    </a>
  );
}
