import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { normalizeCode } from "../net/address";
import { resume } from "../net/api";
import { switchKey } from "../net/keys";
import { parentCode } from "../session";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { TextForm } from "../ui/TextForm";
import { useAction } from "../ui/useAction";

/** The way back to a student's work from any browser. It needs no session, so it works at a locked door. */
export function Resume({ code }: { code: string }) {
  const [typed, setTyped] = useState<string>();
  const { run, busy, problem, clear } = useAction();
  const form = useRef<HTMLDivElement>(null);
  const home = parentCode(code);

  // The button that was pressed is gone, and would take the keyboard's place with it.
  useLayoutEffect(() => form.current?.querySelector("input")?.focus(), [typed === undefined]);

  if (typed === undefined) {
    return (
      <Button look="resume" onClick={() => setTyped("")}>
        I have a personal code
      </Button>
    );
  }

  async function carryOn() {
    // A note of it may well be pasted with the words before it.
    const { token } = await resume(home, normalizeCode((typed ?? "").replace(/^.*:/s, "")));
    await switchKey(home, token);
  }

  return (
    <div ref={form} class="stack resume">
      <TextForm
        label="Your personal code"
        exact
        value={typed}
        onInput={(text) => {
          setTyped(text);
          clear();
        }}
        onSubmit={() => run(carryOn)}
      >
        <Button type="submit" look="primary" unavailable={busy}>
          Carry on
        </Button>
      </TextForm>
      <Problem text={problem} />
      <p class="muted small">If you have lost it and gave your name, your teacher can look it up.</p>
    </div>
  );
}
