import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RoomState } from "../protocol";
import { useGame, useSession } from "../session";
import { EXPLANATIONS } from "../session/status";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { onDemand } from "../ui/onDemand";
import { RoomCode } from "../ui/share";
import { ThemeToggle } from "../ui/ThemeToggle";
import { OwnTab } from "./OwnTab";

const ShareDialog = onDemand(async () => (await import("./ShareDialog")).ShareDialog);

/** The room's name for headings, which also goes on the tab. */
export function useTitle(state: RoomState): string {
  const game = useGame(state.game)?.title;
  const group = state.lesson?.pace !== "own" && state.parent;
  const title = group ? `Group ${group.group}` : state.settings.title || game || "Room";
  useEffect(() => {
    document.title = `${title} · gridroom`;
  }, [title]);
  return title;
}

export function Header({
  state,
  detail,
  children,
}: {
  state: RoomState;
  detail: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <header class="room-header">
      <Logo />
      <div class="room-title">
        <h1>
          <bdi>{useTitle(state)}</bdi>
        </h1>
        <p>{detail}</p>
      </div>
      {children}
      <OwnTab />
      <ThemeToggle />
    </header>
  );
}

export function LinkStatus() {
  const { status, behind } = useSession();
  return (
    <span class={`link-status ${status === "live" && !behind ? "good" : "warn"}`} role="status" aria-label="Connection">
      {status !== "live" ? EXPLANATIONS[status].title : behind ? "Catching up" : "Live"}
    </span>
  );
}

export function RoomHeader({ onLeave }: { onLeave?: () => void }) {
  const { code, state, presence, status } = useSession();
  const [sharing, setSharing] = useState(false);
  const detail = (
    <>
      <LinkStatus />
      {status === "live" && presence.count > 0 && <span>{presence.count.toLocaleString("en")} here</span>}
      {state.settings.locked && !state.parent && (
        <span>
          <Icon name="lock" /> Locked
        </span>
      )}
    </>
  );

  return (
    <Header state={state} detail={detail}>
      {onLeave && (
        <Button icon="grid" onClick={onLeave}>
          All groups
        </Button>
      )}
      {!state.parent && (
        <Button
          look={presence.count === 1 && state.lesson?.pace !== "own" ? "invite primary" : "invite"}
          icon="qr"
          onClick={() => setSharing(true)}
        >
          Invite <RoomCode code={code} />
        </Button>
      )}
      {sharing && <ShareDialog onClose={() => setSharing(false)} />}
    </Header>
  );
}
