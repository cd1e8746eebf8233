import { useState } from "preact/hooks";
import { hostPath } from "../net/api";
import { roomPath } from "../net/routes";
import { parentCode, useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { QrCode } from "../ui/QrCode";
import { copyLink, LinkField, LocalOnlyWarning, RoomCode, useShareBase } from "../ui/share";
import { Embed } from "./Embed";

export function ShareDialog({ onClose }: Closable) {
  const session = useSession();
  const code = parentCode(session.code);
  const base = useShareBase();
  const url = base && base.url + roomPath(code);

  return (
    <Dialog title="Invite people" onClose={onClose}>
      <div class="invitation">
        {url && !base.localOnly && <QrCode url={url} />}
        <p>
          <span class="muted small">Room code</span>
          <RoomCode code={code} />
        </p>
      </div>
      {url && <LinkField label="Room link" url={url} />}
      {base?.localOnly && <LocalOnlyWarning />}
      {session.state.settings.locked && <p class="notice warn">The room is locked, so nobody new can join.</p>}
      {url && session.hosting && (
        <Embed title="A gridroom game" url={url} slideUrl={base.url + roomPath(code, "projector")} />
      )}
      {base && session.hosting && session.token && <HostLink url={base.url + hostPath(code, session.token)} />}
    </Dialog>
  );
}

/** It stays off the screen until asked for, since this screen may be the one that is projected. */
function HostLink({ url }: { url: string }) {
  const [shown, setShown] = useState(false);
  return (
    <div class="dialog-part">
      <h3>Your host link</h3>
      <p class="muted small">
        Open it on another device to run the room from there. Whoever has it is you, so keep it to yourself.
      </p>
      <div class="button-row">
        <Button icon="copy" aria-label="Copy the host link" onClick={() => copyLink(url)}>
          Copy
        </Button>
        <Button icon="eye" aria-expanded={shown} onClick={() => setShown(!shown)}>
          {shown ? "Hide it" : "Show it"}
        </Button>
      </div>
      {shown && <input class="input" aria-label="Host link" readOnly value={url} />}
    </div>
  );
}
