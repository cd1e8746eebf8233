import { roomPath } from "../net/routes";
import { parentCode, useSession } from "../session";
import { Icon } from "../ui/Icon";
import { QrCode } from "../ui/QrCode";
import { LocalOnlyWarning, RoomCode, useShareBase } from "../ui/share";

/** How to get in, and how many have. It shrinks to make room for a poll, since latecomers still need it. */
export function JoinCard({ compact }: { compact: boolean }) {
  const session = useSession();
  const code = parentCode(session.code);
  const base = useShareBase();
  const { locked } = session.state.settings;
  const reachable = base && !base.localOnly && !locked ? base.url : undefined;

  return (
    <section class={compact ? "card join-card compact" : "card join-card"} aria-label="How to join">
      {reachable && <QrCode url={reachable + roomPath(code)} />}
      <div class="join-words">
        {reachable && (
          <p class="join-address">
            <span class="muted">Join at</span> <strong>{reachable.replace(/^https:\/\/|\/$/g, "")}</strong>
          </p>
        )}
        <RoomCode code={code} />
        <p class="row">
          <span class="chip good">
            <Icon name="users" /> {session.presence.count.toLocaleString("en")} here
          </span>
          {locked && (
            <span class="chip warn">
              <Icon name="lock" /> Locked
            </span>
          )}
        </p>
        {base?.localOnly && !compact && <LocalOnlyWarning />}
      </div>
    </section>
  );
}
