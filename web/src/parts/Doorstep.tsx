import type { Status } from "../net/connection";
import { parentCode } from "../session";
import { EXPLANATIONS } from "../session/status";
import { rejoin } from "../session/useMembership";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";
import "./Doorstep.css";

/** The page for someone who is not in the room yet, or not any more. */
export function Doorstep({ code, status }: { code: string; status: Status }) {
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
        <div class="row">
          {remedy === "rejoin" && (
            <Button look="primary" onClick={() => rejoin(code)}>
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
