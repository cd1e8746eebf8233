import { useEffect, useState } from "preact/hooks";
import { isForbidden, openNewRoom, type RoomAccess } from "../net/api";
import { readStored } from "../net/storage";
import type { RoomState } from "../protocol";
import { Button } from "../ui/Button";
import { TextForm } from "../ui/TextForm";
import { toastError } from "../ui/toast";

interface Props {
  room: RoomAccess;
  /** The room as it is now, whose settings decide who may copy. */
  state: RoomState;
  /** The position holds secrets that this member may not see. */
  hidden: boolean;
  /** The position to copy; the present one if absent. */
  seq?: number;
}

/** Opens a new room of one's own on a position of this one. */
export function CopyRoom({ room, state, hidden, seq }: Props) {
  const [key, setKey] = useState<string>();
  const [busy, setBusy] = useState(false);
  const free = state.settings.allow_copies;

  // It stays busy while the new room loads, and so would come back busy with the browser's Back button.
  useEffect(() => {
    const ready = () => setBusy(false);
    addEventListener("pageshow", ready);
    return () => removeEventListener("pageshow", ready);
  }, []);

  async function copy() {
    setBusy(true);
    try {
      await openNewRoom({ from: { code: room.code, seq }, create_key: key ?? readStored("create-key") }, room.token);
    } catch (error) {
      // A copy is forbidden for other reasons too, which no key would cure.
      const wantsKey = isForbidden(error) && error.message.includes("create key");
      if (wantsKey && key === undefined) setKey("");
      else toastError(error);
      setBusy(false);
    }
  }

  if (hidden && !free) {
    return (
      <p class="muted small">This board has hidden cells, and a copy would show them. Its host can allow copies.</p>
    );
  }
  if (key !== undefined && !free) {
    return (
      <TextForm label="This server asks for its create key" exact value={key} onInput={setKey} onSubmit={copy}>
        <Button type="submit" look="primary" unavailable={busy}>
          Open my copy
        </Button>
      </TextForm>
    );
  }
  return (
    <Button icon="copy" unavailable={busy} onClick={copy}>
      Open my own copy
    </Button>
  );
}
