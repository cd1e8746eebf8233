import type { Status } from "../net/connection";
import { dropKey, hideLinkToken, linkToken, tabKey } from "../net/keys";
import { roomPath } from "../net/routes";
import { parentCode } from "../session";
import { EXPLANATIONS } from "../session/status";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { onDemand } from "../ui/onDemand";
import { Page } from "../ui/Page";
import "./Doorstep.css";

const Resume = onDemand(async () => (await import("./Resume")).Resume);

interface Props {
  code: string;
  status: Status;
  /** The page is for a whole hall to see, so nobody should type a personal code into it. */
  projected?: boolean;
}

/** Drops the key that the room refused, and joins again without it. A link's was never kept. */
function rejoin(code: string): void {
  if (linkToken()) {
    hideLinkToken();
    location.reload();
  } else {
    dropKey(code, tabKey(code)?.token);
  }
}

/** The page for someone who is not in the room yet, or not any more. */
export function Doorstep({ code, status, projected }: Props) {
  const { title, detail, icon, final, remedy } = EXPLANATIONS[status === "live" ? "connecting" : status];

  return (
    <Page title={title} narrow>
      <div class={`doorstep card${final ? "" : " waiting"}`} data-status={status}>
        <span class="doorstep-icon">
          <Icon name={icon} />
        </span>
        <div class="stack" role="status">
          <h1>{title}</h1>
          <p class="muted">{detail}</p>
        </div>
        <span class="chip mono">{parentCode(code)}</span>
        {status === "locked" && !projected && <Resume code={code} />}
        <div class="row">
          {remedy === "rejoin" && (
            <Button look="primary" onClick={() => rejoin(parentCode(code))}>
              {status === "removed" ? "Join as someone new" : "Join without it"}
            </Button>
          )}
          {remedy === "reload" && (
            <Button look="primary" onClick={() => location.reload()}>
              Try again
            </Button>
          )}
          {remedy === "check" && (
            <a class="btn primary" href="check">
              Run the checks
            </a>
          )}
          {final && (
            <a class={remedy ? "btn" : "btn primary"} href="./">
              Go to the home page
            </a>
          )}
        </div>
      </div>
    </Page>
  );
}

/** The page for someone who may not see what an address names. The server says why. */
export function Forbidden({ code, reason }: { code: string; reason: string }) {
  const title = "This is not open to you";
  return (
    <Page title={title} narrow>
      <div class="doorstep card">
        <span class="doorstep-icon">
          <Icon name="lock" />
        </span>
        <h1>{title}</h1>
        <p class="muted">{reason}</p>
        <a class="btn primary" href={roomPath(parentCode(code))}>
          Go to the room
        </a>
      </div>
    </Page>
  );
}
