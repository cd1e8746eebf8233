import { getInfo } from "../net/api";
import { copyText } from "../net/share";
import { Button } from "../ui/Button";
import { toast, toastError } from "../ui/toast";
import { useLoaded } from "../ui/useLoaded";
import "./Embed.css";

interface Props {
  /** What the frame is called, for those who hear the page. */
  title: string;
  url: string;
  /** A page that suits a slide better. */
  slideUrl?: string;
}

function snippet(title: string, src: string): string {
  const frame = document.createElement("iframe");
  const allow = "clipboard-write; fullscreen; screen-wake-lock";
  for (const [name, value] of Object.entries({ src, title, width: "100%", height: "680", allow })) {
    frame.setAttribute(name, value);
  }
  return frame.outerHTML;
}

/** The HTML that puts a page inside a course page or a slide. It holds no token. */
export function Embed({ title, url, slideUrl }: Props) {
  const info = useLoaded(getInfo);
  const sites = info?.frame_ancestors;

  async function copy(address: string) {
    if (await copyText(snippet(title, address))) toast("HTML copied");
    else toastError("This browser would not copy it.");
  }

  return (
    <details class="embed">
      <summary>Put it in a course page{slideUrl && " or a slide"}</summary>
      <div class="stack">
        {info && !sites && (
          <p class="notice warn">
            <span>
              No site may show this server's pages yet. Ask its admin to name yours in <code>--frame-ancestors</code>.
            </span>
          </p>
        )}
        {sites && (
          <p class="muted small">
            Paste this into a page's HTML. It works on{" "}
            {sites.includes("*") ? "any site" : <bdi>{sites.join(", ")}</bdi>}.
          </p>
        )}
        <textarea
          class="input mono"
          aria-label="HTML to embed"
          rows={4}
          readOnly
          value={snippet(title, url)}
          onFocus={(event) => event.currentTarget.select()}
        />
        <div class="button-row">
          <Button icon="copy" aria-label="Copy the HTML" onClick={() => copy(url)}>
            Copy
          </Button>
          {slideUrl && (
            <Button icon="screen" onClick={() => copy(slideUrl)}>
              Copy for a slide
            </Button>
          )}
        </div>
      </div>
    </details>
  );
}
