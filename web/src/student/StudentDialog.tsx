import { copyText } from "../net/share";
import { Resume } from "../parts/Resume";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { toast, toastError } from "../ui/toast";
import { DetailsForm, WhoSees } from "./DetailsForm";
import { LeaveDialog } from "./LeaveDialog";
import { PersonalCode } from "./PersonalCode";
import type { Topic } from "./StudentBar";

/** What a student can do about who they are. It needs the session of the class's own room. */
export function StudentDialog({ topic, onClose }: Closable & { topic: Topic }) {
  const { code, token, me, you } = useSession();
  const personal = you.personal_code ?? "";

  async function copy() {
    if (await copyText(personal)) toast("Code copied");
    else toastError("This browser would not copy it.");
  }

  switch (topic) {
    case "details":
      return (
        <Dialog title="Correct your details" onClose={onClose}>
          <WhoSees />
          <DetailsForm name={you.student_name} number={you.student_number} action="Save" onDone={onClose} />
        </Dialog>
      );
    case "code":
      return (
        <Dialog title="Your personal code" onClose={onClose}>
          {personal ? (
            <>
              <div class="row">
                <PersonalCode code={personal} />
                <Button icon="copy" aria-label="Copy the code" onClick={copy}>
                  Copy
                </Button>
              </div>
              <p>
                It brings back your work in room {code} on any device. Whoever has it is you, so keep it to yourself.
              </p>
            </>
          ) : (
            <p>You will have one once a question that you answered has been revealed.</p>
          )}
          <div class="dialog-part">
            <p class="muted small">If you began somewhere else, use the code that you were given there.</p>
            <Resume code={code} />
          </div>
        </Dialog>
      );
    case "leave":
      return <LeaveDialog room={{ code, token }} member={me.id} personal={personal} onClose={onClose} />;
  }
}
