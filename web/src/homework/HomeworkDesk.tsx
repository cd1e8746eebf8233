import { useEffect, useState } from "preact/hooks";
import { MembersDialog } from "../host/MembersDialog";
import { SettingsDialog } from "../host/SettingsDialog";
import { roomPath } from "../net/routes";
import { Embed } from "../parts/Embed";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { LinkField, LocalOnlyWarning, useShareBase } from "../ui/share";

/** A host's tools for a homework. */
export function HomeworkDesk({ onTry }: { onTry: (code: string) => void }) {
  const { code, state, you, send } = useSession();
  const base = useShareBase();
  const [dialog, show] = useState<"members" | "settings">();
  const [trying, setTrying] = useState(false);
  const open = state.breakout;
  const begun = open?.groups;

  useEffect(() => {
    if (trying && you.breakout) onTry(you.breakout);
  }, [trying, you.breakout]);

  return (
    <>
      <p class={`notice ${open ? "good" : "warn"}`} role="status">
        {open
          ? `Open. ${begun === 1 ? "1 student has" : `${begun} students have`} begun.`
          : "Closed. No more answers count."}
      </p>
      <p>
        Give your students this link. It holds no note and no answer, and each of them gets a personal code to carry on
        with from any device.
      </p>
      {base && <LinkField label="Homework link" url={base.url + roomPath(code)} />}
      {base?.localOnly && <LocalOnlyWarning />}
      {base && <Embed title="gridroom homework" url={base.url + roomPath(code)} />}
      <a class="btn primary large" href={roomPath(code, "report")}>
        <Icon name="poll" /> See the report
      </a>
      <div class="button-row">
        <Button
          icon="eye"
          unavailable={!open && "Open the homework first."}
          onClick={async () => setTrying(!!(await send({ type: "breakout_join" })))}
        >
          Try it yourself
        </Button>
        <Button
          icon="lock"
          onClick={() => send(open ? { type: "breakout_close" } : { type: "breakout_open", size: 1 })}
        >
          {open ? "Close the homework" : "Open it again"}
        </Button>
      </div>
      <div class="button-row">
        <Button icon="users" onClick={() => show("members")}>
          Members
        </Button>
        <Button icon="settings" onClick={() => show("settings")}>
          Settings
        </Button>
      </div>
      <p class="muted small">To get back here from another device, keep your host link, which is under Invite.</p>
      {dialog === "members" && <MembersDialog onClose={() => show(undefined)} />}
      {dialog === "settings" && <SettingsDialog onClose={() => show(undefined)} />}
    </>
  );
}
