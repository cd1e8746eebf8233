import { useCallback } from "preact/hooks";
import { getGroups } from "../net/api";
import { roomPath } from "../net/routes";
import { useSession } from "../session";
import { type Closable, Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Names } from "../ui/Names";
import { useLoaded } from "../ui/useLoaded";

/** A link to the replay of every group that has been called back. */
export function GroupsDialog({ onClose }: Closable) {
  const { code, token } = useSession();
  const found = useLoaded(useCallback(() => getGroups({ code, token }), [code, token]));
  return (
    <Dialog title="Replay a group's board" onClose={onClose}>
      {!found && <p class="muted">Fetching the groups…</p>}
      {found?.breakouts.map(({ id, groups }, age) => (
        <details key={id} open={age === 0}>
          <summary>{age === 0 ? "The last breakout" : `The breakout at step ${id}`}</summary>
          <ul class="plain-list downloads">
            {groups.map(({ code, group, members }) => (
              <li key={code}>
                <p>
                  <strong>Group {group}</strong>
                  <span class="muted small">
                    <Names of={members.map(({ name }) => name)} />
                  </span>
                </p>
                <a
                  class="btn small"
                  href={roomPath(code, "replay")}
                  target="_blank"
                  rel="noopener"
                  aria-label={`Replay group ${group}`}
                >
                  <Icon name="history" /> Replay
                </a>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </Dialog>
  );
}
