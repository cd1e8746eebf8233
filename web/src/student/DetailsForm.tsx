import { useState } from "preact/hooks";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { ignoreComposingEnter } from "../ui/composing";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";

interface Props {
  /** The student whose details a host is correcting. Without one they are this member's own. */
  member?: string;
  name?: string;
  number?: string;
  action: string;
  onDone?: () => unknown;
}

/** A student's name and number for the report. They go nowhere else, and the browser is not asked to remember them. */
export function DetailsForm({ member, action, onDone, ...given }: Props) {
  const { state, request } = useSession();
  const [name, setName] = useState(given.name ?? "");
  const [number, setNumber] = useState(given.number ?? "");
  const { run, busy, problem, clear } = useAction();

  function submit(event: Event) {
    event.preventDefault();
    run(async () => {
      await request({ type: "enrol", member, name, number });
      await onDone?.();
    });
  }

  const field = (label: string, value: string, set: (value: string) => void, capitals: "words" | "off") => (
    <label class="field">
      {label}
      <input
        class="input"
        dir="auto"
        autocomplete="off"
        autocapitalize={capitals}
        autocorrect="off"
        spellcheck={false}
        value={value}
        onInput={(event) => {
          set(event.currentTarget.value);
          clear();
        }}
      />
    </label>
  );

  return (
    <form class="stack" onSubmit={submit} onKeyDown={ignoreComposingEnter}>
      {field(member ? "Name" : "Your name", name, setName, "words")}
      {state.student_numbers && field(member ? "Student number" : "Your student number", number, setNumber, "off")}
      <Problem text={problem} />
      <Button type="submit" look="primary" unavailable={busy}>
        {action}
      </Button>
    </form>
  );
}

/** Says who sees what the form asks for. */
export function WhoSees() {
  const { state } = useSession();
  return (
    <p class="muted small">
      Your teacher's report shows your name{state.student_numbers && " and number"} with your answers. Other students
      and the projector never see {state.student_numbers ? "them" : "it"}.
    </p>
  );
}
