import { useState } from "preact/hooks";
import type { Board } from "../protocol";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import "./Printout.css";

/** What a program said besides its board, and the way to all that it printed. */
export function Printout({ board: { cells = {}, messages = [], output = {} } }: { board: Board }) {
  const [raw, showRaw] = useState(false);
  const covered = Object.values(cells).every((row) => row.every((cell) => cell === ""));
  const text = Object.values(output).join("\n");
  return (
    <>
      <p role="status" aria-label="The program's messages">
        {messages.join(" ") || (covered && "The set-up is secret, so the board shows only once play begins.")}
      </p>
      <Button look="ghost small" onClick={() => showRaw(true)}>
        Raw text
      </Button>
      {raw && (
        <Dialog title="What the program printed" onClose={() => showRaw(false)}>
          {text.trim() ? (
            <pre
              class="raw-text mono"
              // biome-ignore lint/a11y/noNoninteractiveTabindex: text that scrolls must be reachable by keyboard
              tabIndex={0}
              translate={false}
              style={{ "--columns": Math.max(...Object.values(output).map((line) => line.length)) }}
            >
              {text}
            </pre>
          ) : (
            <p class="muted">There is nothing to show from the latest command.</p>
          )}
        </Dialog>
      )}
    </>
  );
}
