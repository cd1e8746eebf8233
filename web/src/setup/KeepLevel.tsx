import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { previewLevel } from "../net/api";
import { copyText, downloadText, shareBase } from "../net/share";
import type { LevelChoice } from "../protocol";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";
import { levelPath } from "./levelLink";
import { isSecret } from "./options";
import "./LevelPicker.css";

interface Props {
  choice: LevelChoice;
  title?: string;
  /** More buttons for the same row. */
  children?: ComponentChildren;
}

/** Ways to keep a level for later: as a file of its clean text, or as a link. */
export function KeepLevel({ choice, title, children }: Props) {
  const action = useAction();
  const [link, setLink] = useState<{ url: string; note: string }>();

  useEffect(() => {
    setLink(undefined);
    action.clear();
  }, [JSON.stringify(choice), title]);

  async function download() {
    const name = [choice.game, ...(title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["level"])].join("-");
    downloadText(`${name}.txt`, (await previewLevel(choice)).level);
  }

  async function copyLink() {
    const base = await shareBase();
    const url = base.url + levelPath(choice, title);
    const copied = (await copyText(url)) ? "Copied." : "Copy it from here.";
    const reach = base.localOnly ? "It works only on this computer." : "Whoever opens it gets a room of their own.";
    setLink({ url, note: `${copied} ${reach}` });
  }

  return (
    <>
      <div class="level-buttons">
        {!isSecret(choice) && (
          <Button look="small" icon="download" onClick={() => action.run(download)}>
            Download
          </Button>
        )}
        <Button look="small" icon="link" onClick={() => action.run(copyLink)}>
          Copy link
        </Button>
        {children}
      </div>
      {link && (
        <>
          <input
            class="input"
            aria-label="Level link"
            readOnly
            value={link.url}
            onFocus={(event) => event.currentTarget.select()}
          />
          <p class="muted small" role="status">
            {link.note}
          </p>
        </>
      )}
      <Problem text={action.problem} />
    </>
  );
}
