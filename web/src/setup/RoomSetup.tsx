import { useRef, useState } from "preact/hooks";
import { ApiError, getInfo, type NewRoom, openNewRoom } from "../net/api";
import { readStored, writeStored } from "../net/storage";
import type { Settings } from "../protocol";
import { Choices } from "../ui/Choices";
import { ignoreComposingEnter } from "../ui/composing";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";
import { AskForNames, type Naming } from "./AskForNames";
import "./RoomSetup.css";

const presets = {
  friends: { settings: { fewer_tools: true }, note: "People pick their names and join in freely." },
  classroom: {
    settings: { names: "generated", editing: "invite" },
    note: "Generated names, and editing by invitation.",
  },
} satisfies Record<string, { settings: Partial<Settings>; note: string }>;

type Preset = keyof typeof presets;

/** The fields that every new room shares, and the way to open a room with them. Given settings replace the presets. */
export function useRoomSetup(given?: Partial<Settings>) {
  const [preset, setPreset] = useState<Preset>(readStored("preset") === "classroom" ? "classroom" : "friends");
  const [key, setKey] = useState(readStored("create-key") ?? "");
  const [keyRefused, setKeyRefused] = useState(false);
  /** The room that was refused for want of the key, which can then be opened from the key's field. */
  const [wanted, setWanted] = useState<{ choice: NewRoom; title?: string }>();
  const [naming, setNaming] = useState<Naming>({});
  const classroom = !given && preset === "classroom";
  const retry = useAction();
  const keyField = useRef<HTMLInputElement>(null);
  const needsKey = useLoaded(getInfo)?.create_key_required;

  async function open(choice: NewRoom, title?: string) {
    const createKey = needsKey ? key.trim() : undefined;
    try {
      await openNewRoom({
        ...choice,
        ...(classroom && naming),
        settings: { ...(given ?? presets[preset].settings), title },
        create_key: createKey,
      });
      if (createKey) writeStored("create-key", createKey);
    } catch (error) {
      if (!keyField.current || !(error instanceof ApiError && error.code === "forbidden")) throw error;
      setKeyRefused(true);
      setWanted({ choice, title });
      keyField.current.focus({ preventScroll: true });
      keyField.current.scrollIntoView({ block: "center" });
    }
  }

  function choosePreset(chosen: Preset) {
    setPreset(chosen);
    writeStored("preset", chosen);
  }

  const keyNote = keyRefused
    ? `${key.trim() ? "That is not the key." : "Enter the key first."} Whoever runs this server has it.`
    : "Needed to open a room, not to join one.";

  const fields = (
    <div class="room-setup">
      {!given && (
        <div>
          <Choices<Preset>
            legend="The new room is for"
            value={preset}
            choices={[
              ["friends", "Friends"],
              ["classroom", "Classroom"],
            ]}
            onChange={choosePreset}
          />
          <p class="muted small">{presets[preset].note}</p>
          {classroom && <AskForNames value={naming} onChange={setNaming} />}
        </div>
      )}
      {needsKey && (
        <form
          onKeyDown={ignoreComposingEnter}
          onSubmit={(event) => {
            event.preventDefault();
            if (wanted) retry.run(() => open(wanted.choice, wanted.title));
          }}
        >
          <label class="field">
            Create key
            <input
              ref={keyField}
              class="input"
              type="password"
              autocomplete="off"
              aria-invalid={keyRefused}
              aria-describedby="create-key-note"
              value={key}
              onInput={(event) => {
                setKey(event.currentTarget.value);
                setKeyRefused(false);
              }}
            />
          </label>
          <p id="create-key-note" class={keyRefused ? "notice bad" : "muted small"} aria-live="polite">
            {keyNote}
          </p>
          <Problem text={retry.problem} />
          {wanted && (
            <button type="submit" class="btn primary">
              Open the room
            </button>
          )}
        </form>
      )}
    </div>
  );

  return { fields, open };
}
