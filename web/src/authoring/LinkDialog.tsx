import { useEffect } from "preact/hooks";
import { type Closable, Dialog } from "../ui/Dialog";
import { copyLink, LinkField, LocalOnlyWarning, useShareBase } from "../ui/share";
import { lessonPath } from "./link";

export function LinkDialog({ text, onClose }: Closable & { text: string }) {
  const base = useShareBase();
  const url = base && base.url + lessonPath(text);
  useEffect(() => {
    if (url) copyLink(url);
  }, [url]);

  return (
    <Dialog title="The lesson's link" onClose={onClose}>
      <p>The whole lesson is in this link. Open it for each class that you teach, or send it to a colleague.</p>
      {url && <LinkField label="Lesson link" url={url} />}
      <p class="notice warn">
        It shows your notes and every answer, so it is not for students. They get the room's link once you start.
      </p>
      {base?.localOnly && <LocalOnlyWarning />}
    </Dialog>
  );
}
