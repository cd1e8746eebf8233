import { useState } from "preact/hooks";
import { AskForNames } from "../parts/ReportNames";
import type { Lesson } from "../protocol/lesson";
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
  const [named, setNamed] = useState(false);
  // A report of generated names would tell a teacher nothing.
  const setup = useRoomSetup({ names: named ? "free" : "generated" });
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
      <AskForNames checked={named} onChange={setNamed} />
      {setup.fields}
      <Problem text={opening.problem} />
      <Button
        look="primary large"
        icon="play"
        onClick={() => opening.run(() => setup.open({ lesson: text, pace, report_names: named || undefined }))}
      >
        Open a fresh room
      </Button>
    </Dialog>
  );
}
