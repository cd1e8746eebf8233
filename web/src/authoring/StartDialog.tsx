import { useState } from "preact/hooks";
import type { Lesson } from "../protocol/lesson";
import { AskForNames, type Naming } from "../setup/AskForNames";
import { useRoomSetup } from "../setup/RoomSetup";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { type Closable, Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";

const PACES = {
  class: "You press Next, and every screen follows.",
  own: "Each student goes through it alone from one link, and can stop and come back. Their first answer counts.",
};

export function StartDialog({ text, onClose }: Closable & { text: string }) {
  const [pace, setPace] = useState<Lesson["pace"]>("class");
  const [naming, setNaming] = useState<Naming>({});
  const setup = useRoomSetup({ names: "generated" });
  const opening = useAction();

  return (
    <Dialog title="Start the lesson" onClose={onClose}>
      <Choices<Lesson["pace"]>
        legend="Run it"
        value={pace}
        choices={[
          ["class", "In class"],
          ["own", "As homework"],
        ]}
        onChange={setPace}
      />
      <p class="muted small">{PACES[pace]}</p>
      <AskForNames value={naming} onChange={setNaming} />
      {setup.fields}
      <Problem text={opening.problem} />
      <Button
        look="primary large"
        icon="play"
        onClick={() => opening.run(() => setup.open({ lesson: text, pace, ...naming }))}
      >
        Open a fresh room
      </Button>
    </Dialog>
  );
}
