import { useState } from "preact/hooks";
import { ignoreComposingEnter } from "../board";
import { ApiError, getRoom } from "../net/api";
import { normalizeCode, pageUrl, roomPath } from "../routes";
import { Problem } from "./Problem";
import { useAction } from "./useAction";

/** Goes to the room with a typed code. A mistyped one is said so here, where it can be corrected. */
export function JoinBox() {
  const [typed, setTyped] = useState("");
  const { run, problem, clear } = useAction();

  async function join() {
    // People paste whole links too, and an IME may type full-width letters.
    const code = normalizeCode((typed.match(/\/r\/([^/#?\s]+)/)?.[1] ?? typed.normalize("NFKC")).trim());
    if (!/^\w[\w.]*$/.test(code)) throw new Error("Type the room's code: six letters and digits.");
    await getRoom({ code }).catch((error) => {
      // The room's own page explains any other refusal.
      if (error instanceof ApiError && error.code === "not_found") {
        throw new Error(`No room has the code ${code}. Check it and try again.`);
      }
    });
    location.assign(pageUrl(roomPath(code)));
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
