import { useContext, useState } from "preact/hooks";
import { SessionContext } from "../session";
import { Icon } from "../ui/Icon";
import { NameDialog } from "./NameDialog";
import "./ReportNames.css";

/** The choice that a teacher has only while making a room. */
export function AskForNames({ checked, onChange }: { checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <div>
      <label class="check">
        <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
        Put students' names in the report
      </label>
      <p class="muted small">
        {checked
          ? "Every student's page will say so. This cannot be changed later."
          : "Otherwise it has totals only. This cannot be changed later."}
      </p>
    </div>
  );
}

/** Stays on every student's page in a room whose report has names. It gives theirs, unless the page is asking for it. */
export function NamesNotice({ nameAsked }: { nameAsked?: boolean }) {
  const session = useContext(SessionContext);
  const [renaming, setRenaming] = useState(false);
  return (
    <section class="notice info names-notice" aria-label="Privacy">
      <Icon name="eye" /> The teacher's report shows your name with your answers.
      {session?.state.settings.names === "free" && !nameAsked && (
        <>
          {" You are "}
          <button type="button" title="Change" onClick={() => setRenaming(true)}>
            <bdi>{session.me.name}</bdi> <Icon name="edit" />
          </button>
        </>
      )}
      {renaming && <NameDialog onClose={() => setRenaming(false)} />}
    </section>
  );
}
