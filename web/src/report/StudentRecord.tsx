import { useState } from "preact/hooks";
import type { RoomAccess } from "../net/api";
import type { Student } from "../protocol/report";
import { SessionContext, sessionOf, useConnection } from "../session";
import { EXPLANATIONS } from "../session/status";
import { DetailsForm } from "../student/DetailsForm";
import { PersonalCode } from "../student/PersonalCode";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";

interface Props extends Closable {
  room: RoomAccess;
  student: Student;
  onChange: () => Promise<unknown>;
}

/** What a host can do about one student. Changes are requests to the room, so it joins the room while it is open. */
export function StudentRecord({ room, student, onChange, onClose }: Props) {
  const connection = useConnection(room.code, { token: room.token });
  const session = sessionOf(connection);
  const [codeShown, showCode] = useState(false);
  const [removing, setRemoving] = useState(false);
  const done = () => onChange().then(onClose);

  return (
    <Dialog title={student.label} onClose={onClose}>
      {student.personal_code && (
        <div class="stack">
          <p class="muted small">Whoever has their personal code is this student, so show it to them alone.</p>
          <div class="row">
            <Button icon="eye" aria-expanded={codeShown} onClick={() => showCode(!codeShown)}>
              {codeShown ? "Hide it" : "Show the personal code"}
            </Button>
            {codeShown && <PersonalCode code={student.personal_code} />}
          </div>
        </div>
      )}
      {connection.status !== "live" && (
        <p class="muted small" role="status">
          {EXPLANATIONS[connection.status].title}…
        </p>
      )}
      {session && (
        <SessionContext.Provider value={session}>
          <div class="dialog-part">
            <DetailsForm member={student.id} name={student.name} number={student.number} action="Save" onDone={done} />
          </div>
          <div class="dialog-part">
            <div class="row">
              <Button look={removing ? "" : "danger"} onClick={() => setRemoving(!removing)}>
                {removing ? "Keep them" : "Remove this student"}
              </Button>
              {removing && (
                <Button
                  look="danger"
                  icon="trash"
                  heldFor="the question"
                  onClick={async () => (await session.send({ type: "remove", member: student.id })) && done()}
                >
                  Remove for good
                </Button>
              )}
            </div>
            <p class="muted small" role="status">
              {removing &&
                "Their answers leave the report and its totals, and their code stops working. It cannot be undone."}
            </p>
          </div>
        </SessionContext.Provider>
      )}
    </Dialog>
  );
}
