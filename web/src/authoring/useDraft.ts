import { useEffect, useState } from "preact/hooks";
import { draftPath, drafts, newDraftId, saveDraft } from "../lesson/drafts";
import { errorMessage } from "../net/api";
import { pageUrl } from "../net/routes";
import { EXAMPLES } from "./examples";
import { unpack } from "./link";

interface Opened {
  /** A link or an example has none until it is changed, so looking at one displaces no draft. */
  id?: string;
  text: string;
  /** Why the link could not be opened, or the draft not be kept. */
  problem?: string;
}

const NOT_KEPT = "This browser will not keep your draft, so a reload would lose it. Download it before you leave.";
const DELETED = "This draft was deleted in another tab, so a reload would lose it. Change it to keep it again.";

function fromAddress(): Opened {
  const params = new URLSearchParams(location.hash.slice(1) || location.search.slice(1));
  const [packed, example, id] = [params.get("z"), params.get("example"), params.get("draft")];
  try {
    if (packed !== null) return { text: unpack(packed) };
  } catch (error) {
    return { text: "", problem: errorMessage(error) };
  }
  if (example !== null || params.has("new")) return { text: EXAMPLES.get(example ?? "") ?? "" };
  const found = drafts().find((draft) => id === null || draft.id === id);
  const elsewhere = "That draft is not in this browser. To pass a lesson on, use “Copy link” or “Download”.";
  return found ?? { text: "", problem: id === null ? undefined : elsewhere };
}

/** The lesson that the address names, kept in this browser from its first change on. */
export function useDraft() {
  const [opened, setOpened] = useState(fromAddress);

  useEffect(() => {
    const reopen = () => setOpened(fromAddress());
    // Another tab may have added a position to this draft, or deleted it.
    const follow = () =>
      setOpened((mine) => {
        if (!mine.id || mine.problem || !mine.text.trim()) return mine;
        return drafts().find(({ id }) => id === mine.id) ?? { ...mine, problem: DELETED };
      });
    addEventListener("hashchange", reopen);
    addEventListener("storage", follow);
    return () => {
      removeEventListener("hashchange", reopen);
      removeEventListener("storage", follow);
    };
  }, []);

  function keep(text: string, id = newDraftId()) {
    const kept = saveDraft({ id, text });
    const address = pageUrl(text.trim() ? draftPath(id) : "lesson#new").href;
    if (kept && location.href !== address) history.replaceState(null, "", address);
    setOpened({ id, text, problem: kept ? undefined : NOT_KEPT });
  }

  return {
    ...opened,
    edit: (text: string) => keep(text, opened.id),
    /** Opens another text, and leaves this draft as it is. */
    open: (text: string) => keep(text, drafts().find((draft) => draft.text === text)?.id),
  };
}
