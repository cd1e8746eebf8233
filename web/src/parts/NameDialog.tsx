import { useState } from "preact/hooks";
import { writeStored } from "../net/storage";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { TextForm } from "../ui/TextForm";

/** The server keeps 24 characters as a reader counts them, and one of those can be many to a text field. */
const NAME_FIELD_LENGTH = 240;

export function NameDialog({ onClose }: Closable) {
  const { me, send } = useSession();
  const [name, setName] = useState(me.name);

  async function rename() {
    if (!(await send({ type: "set_name", name }))) return;
    writeStored("name", name);
    onClose();
  }

  return (
    <Dialog title="Change your name" onClose={onClose}>
      <TextForm
        label="Your name"
        value={name}
        maxLength={NAME_FIELD_LENGTH}
        autofocus
        onInput={setName}
        onSubmit={rename}
      >
        <Button type="submit" look="primary">
          Save
        </Button>
      </TextForm>
    </Dialog>
  );
}
