import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { normalizeCode } from "../net/address";
import { resume } from "../net/api";
import { switchKey, tabKey } from "../net/keys";
import { recentStudents } from "../net/storage";
import { parentCode } from "../session";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { TextForm } from "../ui/TextForm";
import { useAction } from "../ui/useAction";
import { ago } from "../words/time";

/** The ways back to a student's work. They need no session, so they work at a locked door. */
export function Resume({ code }: { code: string }) {
  const home = parentCode(code);
  return (
    <>
      <ByName home={home} />
      <ByCode home={home} />
    </>
  );
}

function ByName({ home }: { home: string }) {
  const { run, problem } = useAction();
  const students = recentStudents(home).filter(({ token }) => token !== tabKey(home)?.token);
  if (students.length === 0) return null;
  return (
    <section class="stack resume" aria-label="Began on this computer">
      <p class="muted small">If you began on this computer, carry on as:</p>
      {students.map(({ id, name, token, visited }) => (
        <Button key={id} onClick={() => run(() => switchKey(home, token))}>
          <bdi>{name}</bdi> <span class="muted small">{ago(visited)}</span>
        </Button>
      ))}
      <Problem text={problem} />
    </section>
  );
}

function ByCode({ home }: { home: string }) {
  const [typed, setTyped] = useState<string>();
  const { run, busy, problem, clear } = useAction();
  const form = useRef<HTMLDivElement>(null);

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
