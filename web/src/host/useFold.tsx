import { useState } from "preact/hooks";
import { readStored, writeStored } from "../net/storage";
import { Button } from "../ui/Button";

/**
 * Whether the teacher's tools are folded away, and the button that changes it. They fold only in a room that this
 * browser opened for friends. That is kept here and not in the room, which older nodes can then still serve.
 */
export function useFold(code: string) {
  const key = `tools.${code}`;
  const [tools, setTools] = useState(readStored(key));
  const folded = tools === "folded";

  function flip() {
    writeStored(key, folded ? "open" : "folded");
    setTools(folded ? "open" : "folded");
  }

  const toggle = tools && (
    <Button key="fold" look="ghost small" icon={folded ? "more" : "minus"} aria-expanded={!folded} onClick={flip}>
      {folded ? "More tools" : "Fewer tools"}
    </Button>
  );
  return { folded, toggle };
}
