import { useState } from "preact/hooks";
import { mendAddress, normalizeCode } from "../net/address";
import { type ApiError, getInfo, getRoom } from "../net/api";
import { pageUrl, roomPath } from "../net/routes";
import { ignoreComposingEnter } from "../ui/composing";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";

/** Where a typed code leads, or a pasted link, even with a sentence around it. A host link keeps its key. */
function pathFor(typed: string): string | undefined {
  const link = typed.match(/\/(r\/[^/\s]\S*|(?:level|lesson)(?:[#?]|%23)\S+)/i)?.[1];
  if (link) return mendAddress(link);
  // A short link ends in the code, and "Room code: X" does too.
  const code = normalizeCode(typed.replace(/^.*[/:](?=.*[\p{L}\p{N}])/u, ""));
  return /^\w[\w.]*$/.test(code) ? roomPath(code) : undefined;
}

/** Goes to the room with a typed code. A mistyped one is said so here, where it can be corrected. */
export function JoinBox() {
  const [typed, setTyped] = useState("");
  const { run, problem, clear } = useAction();

  async function join() {
    const path = pathFor(typed);
    if (!path) throw new Error("Type the room's code: six letters and digits.");
    const code = path.match(/^r\/([^/?#]+)/)?.[1];
    // Going on with the server out of reach would end on the browser's own error page.
    await (code ? getRoom({ code }) : getInfo()).catch((error: ApiError) => {
      if (error.code === "not_found") throw new Error(`No room has the code ${code}. Check it and try again.`);
      // The room's own page explains any other refusal.
      if (error.code === "offline") throw error;
    });
    location.assign(pageUrl(path));
  }

  return (
    <form
      class="card stack join-box"
      onKeyDown={ignoreComposingEnter}
      onSubmit={(event) => {
        event.preventDefault();
        run(join);
      }}
    >
      <h2>Join a room</h2>
      <div>
        <input
          class="input mono"
          aria-label="Room code"
          aria-invalid={!!problem}
          aria-describedby={problem ? "join-problem" : undefined}
          placeholder="Room code"
          autocomplete="off"
          autocapitalize="characters"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="go"
          value={typed}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            clear();
          }}
        />
        <button type="submit" class="btn primary large">
          Join
        </button>
      </div>
      <Problem id="join-problem" text={problem} />
    </form>
  );
}
