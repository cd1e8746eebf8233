import { useState } from "preact/hooks";
import { roomPath } from "../net/routes";
import { writeStored } from "../net/storage";
import { NAME_FIELD_LENGTH } from "../parts/NameDialog";
import { NamesNotice } from "../parts/ReportNames";
import { RoomHeader } from "../parts/RoomHeader";
import type { Lesson } from "../protocol/lesson";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { onDemand } from "../ui/onDemand";
import { TextForm } from "../ui/TextForm";
import { counted } from "../words";

const HomeworkDesk = onDemand(async () => (await import("./HomeworkDesk")).HomeworkDesk);

/** What the link to a homework leads to, until one has begun it. For a host it is where the homework is run. */
export function HomeworkDoor({ lesson, onTry }: { lesson: Lesson; onTry: (code: string) => void }) {
  const { code, state, hosting } = useSession();
  return (
    <div class="room">
      <RoomHeader />
      <main class="card homework-door">
        <p class="eyebrow">Homework, {counted(lesson.steps, "step")}</p>
        <h2 dir="auto">{lesson.title}</h2>
        {state.report_names && !hosting && <NamesNotice nameAsked={!!state.breakout} />}
        {hosting ? (
          <HomeworkDesk onTry={onTry} />
        ) : state.breakout ? (
          <Begin />
        ) : (
          <>
            <p class="notice info">This homework has been closed.</p>
            <a class="btn" href={roomPath(code, "report")}>
              See how you did
            </a>
          </>
        )}
      </main>
    </div>
  );
}

function Begin() {
  const { state, send } = useSession();
  const [name, setName] = useState("");
  const named = state.report_names && state.settings.names === "free";

  async function begin() {
    if (named && name.trim()) {
      if (!(await send({ type: "set_name", name }))) return;
      writeStored("name", name);
    }
    await send({ type: "breakout_join" });
  }

  return (
    <>
      <ul>
        <li>
          Go at your own pace. This link brings you back to where you stopped, but only in this browser. If you began in
          another, carry on there.
        </li>
        <li>Your first answer to each question counts. Afterwards you can retry what you missed.</li>
        {!state.report_names && <li>Your teacher sees the class's totals, and not who answered what.</li>}
      </ul>
      {named ? (
        <TextForm label="Your name" value={name} maxLength={NAME_FIELD_LENGTH} onInput={setName} onSubmit={begin}>
          <Button type="submit" look="primary" icon="play" unavailable={!name.trim() && "Type your name first."}>
            Begin
          </Button>
        </TextForm>
      ) : (
        <Button look="primary large" icon="play" onClick={begin}>
          Begin
        </Button>
      )}
    </>
  );
}
