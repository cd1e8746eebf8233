import { useRef, useState } from "preact/hooks";
import { ApiError, getInfo, openNewRoom } from "../net/api";
import { readStored, writeStored } from "../net/storage";
import type { LevelChoice, Settings } from "../protocol";
import { Choices } from "../ui/Choices";
import { useLoaded } from "../ui/useLoaded";
import "./RoomSetup.css";

const presets = {
  friends: { settings: {}, note: "People pick their names and join in freely." },
  classroom: {
    settings: { names: "generated", editing: "invite" },
    note: "Generated names, and editing by invitation.",
  },
} satisfies Record<string, { settings: Partial<Settings>; note: string }>;

type Preset = keyof typeof presets;

/** The fields that every new room shares, and the way to open a room with them. */
export function useRoomSetup() {
  const [preset, setPreset] = useState<Preset>(readStored("preset") === "classroom" ? "classroom" : "friends");
  const [key, setKey] = useState(readStored("create-key") ?? "");
  const [keyRefused, setKeyRefused] = useState(false);
  const keyField = useRef<HTMLInputElement>(null);
  const needsKey = useLoaded(getInfo)?.create_key_required;

  async function open(choice: LevelChoice, title?: string) {
    const createKey = needsKey ? key.trim() : undefined;
    try {
      await openNewRoom({ ...choice, settings: { ...presets[preset].settings, title }, create_key: createKey });
      if (createKey) writeStored("create-key", createKey);
    } catch (error) {
      if (!keyField.current || !(error instanceof ApiError && error.code === "forbidden")) throw error;
      setKeyRefused(true);
      keyField.current.focus();
    }
  }

  function choosePreset(chosen: Preset) {
    setPreset(chosen);
    writeStored("preset", chosen);
  }

  const keyNote = keyRefused
    ? `${key.trim() ? "That is not the key." : "Enter the key first."} Whoever runs this server has it.`
    : "Opening a room here takes a key. Joining one does not.";

  const fields = (
    <div class="room-setup">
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
      </div>
      {needsKey && (
        <div>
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
        </div>
      )}
    </div>
  );

  return { fields, open };
}
