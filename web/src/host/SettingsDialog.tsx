import { useEffect, useState } from "preact/hooks";
import { deleteRoom } from "../net/api";
import { SecretsNote } from "../parts/SecretsNote";
import type { Settings } from "../protocol";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { type Closable, Dialog } from "../ui/Dialog";
import { TextForm } from "../ui/TextForm";
import { toast, toastError } from "../ui/toast";

const EDITING: [Settings["editing"], string][] = [
  ["open", "Anyone"],
  ["invite", "By invitation"],
  ["off", "Hosts only"],
];

const NAMES: [Settings["names"], string][] = [
  ["free", "People choose"],
  ["generated", "Generated"],
];

export function SettingsDialog({ onClose }: Closable) {
  const { state, send } = useSession();
  const [title, setTitle] = useState(state.settings.title);
  // A choice shows at once, and springs back if the room does not take it.
  const [pending, setPending] = useState<Partial<Settings>>({});
  const settings = { ...state.settings, ...pending };

  async function configure(change: Partial<Settings>) {
    setPending(change);
    const ack = await send({ type: "configure", settings: change });
    setPending((latest) => (latest === change ? {} : latest));
    return ack;
  }

  // The room may keep less than was typed, and its state has the title by the time of the answer.
  const [saved, setSaved] = useState<{ typed: string }>();
  useEffect(() => {
    if (!saved) return;
    const kept = state.settings.title;
    const cut = saved.typed.trim().replace(/\s+/g, " ").normalize() !== kept.normalize();
    setTitle(kept);
    toast(cut ? "Title saved, but shortened to what the box now shows" : "Title saved");
  }, [saved]);

  const toggle = (key: "locked" | "show_secrets" | "allow_copies", label: string, detail: string) => (
    <label class="check setting">
      <input type="checkbox" checked={settings[key]} onChange={() => configure({ [key]: !settings[key] })} />
      <span>
        {label} <span class="muted small">{detail}</span>
      </span>
    </label>
  );

  return (
    <Dialog title={Object.keys(pending).length > 0 ? "Room settings: saving…" : "Room settings"} onClose={onClose}>
      <TextForm
        label="Title"
        value={title}
        placeholder="CS1, Tuesday lab"
        onInput={setTitle}
        onSubmit={async () => (await configure({ title })) && setSaved({ typed: title })}
      >
        <Button type="submit">Save</Button>
      </TextForm>
      <Choices
        legend="Who may edit"
        value={settings.editing}
        choices={EDITING}
        onChange={(editing) => configure({ editing })}
      />
      <Choices legend="Names" value={settings.names} choices={NAMES} onChange={(names) => configure({ names })} />
      <div class="stack">
        {toggle("locked", "Lock the room", "Nobody new can join or watch the replay. Those already in can come back.")}
        {toggle("show_secrets", "Show hidden cells to watchers", "The projector too, but never the player.")}
        {toggle("allow_copies", "Let anyone take a copy", "Even with hidden cells, and without a create key.")}
      </div>
      <SecretsNote state={state} />
      <DeleteRoom />
    </Dialog>
  );
}

function DeleteRoom() {
  const session = useSession();
  const [asked, setAsked] = useState(false);
  return (
    <div class="dialog-part">
      <div class="row">
        <Button look={asked ? "" : "danger"} icon={asked ? undefined : "trash"} onClick={() => setAsked(!asked)}>
          {asked ? "Keep the room" : "Delete this room"}
        </Button>
        {asked && (
          <Button
            look="danger"
            icon="trash"
            heldFor="the question"
            onClick={() => deleteRoom(session).catch(toastError)}
          >
            Delete it for good
          </Button>
        )}
      </div>
      <p class="muted small" role="status">
        {asked && "This ends the room for everyone, and erases its history, names and breakouts. It cannot be undone."}
      </p>
    </div>
  );
}
