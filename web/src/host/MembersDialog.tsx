import { useState } from "preact/hooks";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { counted } from "../words";
import { MemberRow } from "./MemberRow";
import { SendAway } from "./SendAway";
import { useMembers } from "./useMembers";
import "./MembersDialog.css";

export function MembersDialog({ onClose }: Closable) {
  const [query, setQuery] = useState("");
  const [pages, setPages] = useState(1);
  const found = useMembers(query.trim(), pages);

  const { roles } = useSession().state;
  const screens = found?.members.filter(({ id, projector }) => projector && !roles?.[id]).length ?? 0;

  return (
    <Dialog title="Members" onClose={onClose}>
      <label class="field">
        Find someone by name
        <input
          class="input"
          type="search"
          autofocus
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </label>
      <p class="muted small" role="status">
        {found ? counted(found.count - screens, "person", "people") : "Looking…"}
        {screens > 0 && ` and ${counted(screens, "projector")}`}
      </p>
      <SendAway members={query.trim() ? undefined : found} />
      <ul class="plain-list members">
        {found?.members.map((member) => (
          <MemberRow key={member.id} member={member} />
        ))}
      </ul>
      {found?.next && <Button onClick={() => setPages(pages + 1)}>Show more</Button>}
    </Dialog>
  );
}
