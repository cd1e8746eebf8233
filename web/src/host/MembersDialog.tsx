import { useState } from "preact/hooks";
import type { ListedMember, Role } from "../protocol";
import { useSession } from "../room/session";
import { counted } from "../room/words";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { useMembers } from "./useMembers";
import "./MembersDialog.css";

export function MembersDialog({ onClose }: Closable) {
  const [query, setQuery] = useState("");
  const [pages, setPages] = useState(1);
  const found = useMembers(query.trim(), pages);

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
        {found ? counted(found.count, "person", "people") : "Looking…"}
      </p>
      <ul class="plain-list members">
        {found?.members.map((member) => (
          <MemberRow key={member.id} member={member} />
        ))}
      </ul>
      {found?.next && <Button onClick={() => setPages(pages + 1)}>Show more</Button>}
    </Dialog>
  );
}

function MemberRow({ member }: { member: ListedMember }) {
  const { state, me, send } = useSession();
  const [removing, setRemoving] = useState(false);
  const { id, name, present, queue_position } = member;
  // The room's state is fresher than the list.
  const seated = state.seat?.id === id;
  const role = state.roles?.[id]?.role ?? "spectator";
  const notes = [
    id === me.id && "you",
    member.projector && "a projector",
    seated && "playing",
    queue_position && `number ${queue_position} in line`,
    !present && "away",
  ].filter(Boolean);

  async function remove(lock: boolean) {
    // Locking comes first, so that there is no moment in which to slip back in.
    if (lock && !(await send({ type: "configure", settings: { locked: true } }))) return;
    await send({ type: "remove", member: id });
  }

  return (
    <li>
      <Avatar member={member} />
      <p class="member-name">
        <bdi>{name}</bdi> <span class="muted small">{notes.join(", ")}</span>
      </p>
      <div class="member-actions">
        <Button
          look="small"
          icon="gamepad"
          label={`Give the seat to ${name}`}
          unavailable={seated}
          onClick={() => send({ type: "give_seat", member: id })}
        />
        <select
          class="input"
          aria-label={`Role of ${name}`}
          value={role}
          onChange={async ({ currentTarget: menu }) => {
            if (!(await send({ type: "set_role", member: id, role: menu.value as Role }))) menu.value = role;
          }}
        >
          <option value="spectator">Watcher</option>
          <option value="editor">Editor</option>
          <option value="host">Host</option>
        </select>
        <Button
          look="small ghost"
          icon="trash"
          label={`Remove ${name}`}
          aria-expanded={removing}
          unavailable={id === me.id}
          onClick={() => setRemoving(!removing)}
        />
      </div>
      {removing && (
        <div class="member-removal row">
          {!state.settings.locked && (
            <p class="muted small">They can come back as someone new unless the room is locked.</p>
          )}
          <Button look="small danger" onClick={() => remove(false)}>
            Remove
          </Button>
          {!state.settings.locked && (
            <Button look="small danger" icon="lock" onClick={() => remove(true)}>
              Remove and lock the room
            </Button>
          )}
        </div>
      )}
    </li>
  );
}
