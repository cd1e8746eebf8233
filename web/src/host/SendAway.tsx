import { useMemo, useState } from "preact/hooks";
import type { MemberPage } from "../protocol";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { counted } from "../words";

const MINUTE_MS = 60_000;

/** Removes everyone who joined after a moment, as when the code has leaked. `members` is the unfiltered list, if at hand. */
export function SendAway({ members }: { members?: MemberPage }) {
  const { clockOffset, state, send } = useSession();
  const [open, setOpen] = useState(false);
  const [done, setDone] = useState(false);
  const [minutes, setMinutes] = useState("5");
  const back = Number(minutes) * MINUTE_MS;
  // The moment stays put while the host reads what it would do.
  const since = useMemo(() => Math.round(performance.now() + clockOffset - back), [minutes, open]);
  const late = members?.members.filter(({ role, joined_at = 0 }) => role !== "host" && joined_at > since);

  async function sendAway() {
    if (!(await send({ type: "send_away", since }))) return;
    setOpen(false);
    setDone(true);
  }

  return (
    <div class="stack">
      <Button look="small" icon="lock" aria-expanded={open} onClick={() => setOpen(!open)}>
        Send newcomers away
      </Button>
      {done && !open && (
        <p class="notice info" role="status">
          Removed {counted(state.sent_away ?? 0, "member")}
          {state.settings.locked && ", and the room is locked"}. Anyone else who joined in that time is away, and cannot
          come back.
        </p>
      )}
      {open && (
        <>
          <label class="field">
            Everyone who joined in this many past minutes
            <input
              class="input"
              type="number"
              inputMode="decimal"
              min={0}
              step="any"
              value={minutes}
              onInput={(event) => setMinutes(event.currentTarget.value)}
            />
          </label>
          <p class="notice warn" role="status">
            {!!late?.length && `That is at least ${counted(late.length, "member")}. `}
            Hosts stay. The room will be locked, so the others cannot come back until you unlock it.
          </p>
          <Button
            look="danger"
            heldFor="the question"
            unavailable={!(back > 0) && "Give a number of minutes."}
            onClick={sendAway}
          >
            Remove them and lock the room
          </Button>
        </>
      )}
    </div>
  );
}
