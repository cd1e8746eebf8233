import { useRef, useState } from "preact/hooks";
import type { ListedMember, Role } from "../protocol";
import { useSession } from "../session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { toastError } from "../ui/toast";

const ROLES: Record<Role, string> = { spectator: "Watcher", editor: "Editor", host: "Host" };

/** One member in the host's list, and what can be done with them. */
export function MemberRow({ member }: { member: ListedMember }) {
  const { state, me, send } = useSession();
  const [asking, ask] = useState<Role | "remove">();
  const byKey = useRef(false);
  const { id, name, projector, queue_position, away_ahead = 0 } = member;
  // The room's state is fresher than the list.
  const seated = state.seat?.id === id;
  const role = state.roles?.[id]?.role ?? "spectator";
  const away = !member.present || projector;
  const onlyScreen = projector && role === "spectator";
  const notes = [
    id === me.id && "you",
    seated && "playing",
    // The seat passes over those who are away, so they have no number and count for nobody else's.
    queue_position && (away ? "in line" : `number ${queue_position - away_ahead} in line`),
    onlyScreen ? "a projector" : away && (projector ? "away, with a projector open" : "away"),
  ].filter(Boolean);

  async function appoint(to: Role) {
    await send({ type: "set_role", member: id, role: to });
    ask(undefined);
  }

  // An arrow key changes a closed menu at once, so a key's choice is confirmed, as is anything that unmakes a host.
  function choose(menu: HTMLSelectElement) {
    const to = menu.value as Role;
    if (role === "host" && Object.values(state.roles ?? {}).filter((held) => held.role === "host").length === 1) {
      menu.value = role;
      toastError("A room always keeps a host: make someone else one first");
      return;
    }
    ask(to === role ? undefined : to);
    if (to !== role && !byKey.current && role !== "host") appoint(to);
  }

  const proposed = asking !== "remove" && asking;
  return (
    <li>
      <Avatar member={member} />
      <p class="member-name">
        <bdi>{name}</bdi> <span class="muted small">{notes.join(", ")}</span>
      </p>
      <div class="member-actions">
        {!onlyScreen && (
          <>
            <Button
              look="small"
              icon="gamepad"
              label={`Give the seat to ${name}`}
              unavailable={(seated && "They have the seat already.") || (away && "They are away.")}
              onClick={() => send({ type: "give_seat", member: id })}
            />
            <select
              class="input"
              aria-label={`Role of ${name}`}
              value={proposed || role}
              onKeyDown={() => (byKey.current = true)}
              onPointerDown={() => (byKey.current = false)}
              onChange={({ currentTarget }) => choose(currentTarget)}
            >
              {Object.entries(ROLES).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </>
        )}
        <Button
          look="small ghost"
          icon="trash"
          label={`Remove ${name}`}
          aria-expanded={asking === "remove"}
          unavailable={id === me.id && "You cannot remove yourself."}
          onClick={() => ask(asking === "remove" ? undefined : "remove")}
        />
      </div>
      {proposed && (byKey.current || role === "host") && (
        <div class="member-removal row">
          <p class={role === "host" ? "notice warn" : "muted small"} role="status">
            {consequence(role, proposed, id === me.id)}
          </p>
          <Button look={role === "host" ? "small danger" : "small primary"} onClick={() => appoint(proposed)}>
            Change to {ROLES[proposed].toLowerCase()}
          </Button>
          <Button look="small" onClick={() => ask(undefined)}>
            Keep as {ROLES[role].toLowerCase()}
          </Button>
        </div>
      )}
      {asking === "remove" && <Removal id={id} host={role === "host"} />}
    </li>
  );
}

function consequence(from: Role, to: Role, own: boolean): string {
  if (from === "host") {
    return own
      ? "You will lose the host tools, here and through your host link. Only another host can give them back."
      : "They will lose the host tools, and their host link will no longer run the room.";
  }
  if (to === "host") return "A host can run the room, remove other hosts and delete it.";
  return to === "editor" ? "An editor can change the board, and sees any hidden cells." : "They will no longer edit.";
}

function Removal({ id, host }: { id: string; host: boolean }) {
  const { state, send } = useSession();
  const { locked } = state.settings;

  async function remove(lock: boolean) {
    // Locking comes first, so that there is no moment in which to slip back in.
    if (lock && !(await send({ type: "configure", settings: { locked: true } }))) return;
    await send({ type: "remove", member: id });
  }

  return (
    <div class="member-removal row">
      {host && (
        <p class="notice warn" role="status">
          This is a host. Their host link will stop working for good, and any projector that they opened will close.
        </p>
      )}
      {!host && !locked && <p class="muted small">They can come back as someone new unless the room is locked.</p>}
      <Button look="small danger" onClick={() => remove(false)}>
        {host ? "Remove this host" : "Remove"}
      </Button>
      {!host && !locked && (
        <Button look="small danger" icon="lock" onClick={() => remove(true)}>
          Remove and lock the room
        </Button>
      )}
    </div>
  );
}
