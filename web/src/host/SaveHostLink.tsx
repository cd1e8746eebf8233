import { useState } from "preact/hooks";
import { hostPath } from "../net/api";
import { roomPath } from "../net/routes";
import { downloadText } from "../net/share";
import { readStored, writeStored } from "../net/storage";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { useShareBase } from "../ui/share";
import { toast } from "../ui/toast";

/** Asks a host who is alone, and so may be preparing for later, to keep their key outside the browser. */
export function SaveHostLink() {
  const { code, token, state, presence } = useSession();
  const base = useShareBase();
  const [answered, setAnswered] = useState(!!readStored(`link-saved.${code}`));
  if (answered || !base || !token || state.parent || presence.count > 1) return null;

  function dismiss() {
    writeStored(`link-saved.${code}`, "1");
    setAnswered(true);
  }

  const save = () => {
    const lines = [
      state.settings.title || `Room ${code}`,
      `Your host link, to keep to yourself:\n${base.url}${hostPath(code, token)}`,
      `The link for everyone else:\n${base.url}${roomPath(code)}`,
    ];
    downloadText(`gridroom-${code}.txt`, `${lines.join("\n\n")}\n`);
    toast("Look for the file in your downloads");
    dismiss();
  };

  return (
    <div class="notice stack">
      <p>For a later day, save your host link. Browsers can forget it.</p>
      <div class="row">
        <Button look="small" icon="download" onClick={save}>
          Save the link
        </Button>
        <Button look="small ghost" onClick={dismiss}>
          No need
        </Button>
      </div>
    </div>
  );
}
