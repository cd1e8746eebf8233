import type { RoomAccess } from "../net/api";
import { dropKey, holderOf } from "../net/keys";
import { forgetStudent, storedToken, writeStored } from "../net/storage";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { toastError } from "../ui/toast";
import { PersonalCode } from "./PersonalCode";

interface Props extends Closable {
  room: RoomAccess;
  member: string;
  personal: string;
}

/** Makes this browser forget a student. It needs no session, because a homework ends on the page of their answers. */
export function LeaveDialog({ room: { code, token }, member, personal, onClose }: Props) {
  // The browser's key may be another's, or an older one of this student's.
  async function leave() {
    const held = storedToken(code);
    const theirs = held === token || (await holderOf(code, held))?.member.id === member;
    if (theirs) writeStored("name", undefined);
    forgetStudent(code, member);
    dropKey(code, theirs ? held : undefined);
  }

  return (
    <Dialog title="Leave this computer" onClose={onClose}>
      <p>Your work is saved, and this browser will forget you. To come back you will need your personal code:</p>
      <PersonalCode code={personal} />
      <Button look="primary" onClick={() => leave().catch(toastError)}>
        I have noted it: leave
      </Button>
    </Dialog>
  );
}
