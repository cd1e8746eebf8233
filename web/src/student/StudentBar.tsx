import { useContext, useState } from "preact/hooks";
import { readStored, writeStored } from "../net/storage";
import { ClassContext, SessionContext } from "../session";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { onDemand } from "../ui/onDemand";
import { PersonalCode } from "./PersonalCode";
import "./student.css";

const StudentDialog = onDemand(async () => (await import("./StudentDialog")).StudentDialog);

export type Topic = "details" | "code" | "leave";

/** Opens one of a student's own dialogs. They use the class's session, since only that room knows the student. */
function useStudentDialog() {
  const session = useContext(ClassContext);
  const [topic, show] = useState<Topic>();
  const dialog = topic && (
    <SessionContext.Provider value={session}>
      <StudentDialog topic={topic} onClose={() => show(undefined)} />
    </SessionContext.Provider>
  );
  return { session, dialog, show };
}

/** Stays on a student's page in a homework, and in a class whose report has names: whose work this is, and the ways out. */
export function StudentBar() {
  const { session, dialog, show } = useStudentDialog();
  if (!session || session.hosting || session.state.parent) return null;
  const { code, state, me, you } = session;
  if (!state.report_names && state.lesson?.pace !== "own") return null;
  // A class does not wait, and a phone has no space to spare for its question, its answer or its challenge.
  const busy = state.lesson?.pace !== "own" && (!!state.breakout || (!!state.poll && !state.poll.stale));
  return (
    <>
      <section class="notice info student-bar" aria-label="You">
        {state.report_names ? (
          <span>
            <Icon name="eye" /> In the teacher's report you are{" "}
            <button type="button" title="Correct it" onClick={() => show("details")}>
              <bdi>{you.student_name}</bdi> <Icon name="edit" />
            </button>
          </span>
        ) : (
          <span>
            You are <bdi>{me.name}</bdi>
          </span>
        )}
        <span>
          <button type="button" onClick={() => show("code")}>
            Personal code
          </button>
          <button type="button" onClick={() => show("leave")}>
            Leave this computer
          </button>
        </span>
      </section>
      {you.personal_code && !busy && <FirstSight mark={`noted.${code}`} member={me.id} code={you.personal_code} />}
      {dialog}
    </>
  );
}

/** Shows a new personal code until it has been noted. The class may have begun, so it holds nobody up. */
function FirstSight({ mark, member, code }: { mark: string; member: string; code: string }) {
  const [noted, setNoted] = useState(readStored(mark) === member);
  if (noted) return null;

  function dismiss() {
    writeStored(mark, member);
    setNoted(true);
  }

  return (
    <section class="notice warn first-sight" aria-label="Your personal code">
      <p>Note down your personal code. It brings back your work on any device.</p>
      <PersonalCode code={code} />
      <Button look="small" heldFor={member} onClick={dismiss}>
        I have noted it
      </Button>
    </section>
  );
}

/** The way to a personal code in a class whose report has no names, where there is no bar. */
export function CodeButton() {
  const { session, dialog, show } = useStudentDialog();
  if (!session || session.hosting || session.state.parent || session.state.report_names) return null;
  // In a lesson, someone who has no code here may have one from another device.
  if (!session.you.personal_code && !session.state.lesson) return null;
  return (
    <>
      <Button look="ghost small" icon="lock" onClick={() => show("code")}>
        Personal code
      </Button>
      {dialog}
    </>
  );
}
