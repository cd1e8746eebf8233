import { useEffect, useState } from "preact/hooks";
import { compareRun, getGames } from "../net/api";
import { pageUrl } from "../net/routes";
import { markEntry } from "../net/storage";
import type { Comparison, Paste } from "../protocol/compare";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { Page } from "../ui/Page";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";
import { example, inputHints } from "./examples";
import { Stepper } from "./Stepper";
import "./ComparePage.css";

/** The server takes 128 KiB, of which JSON's escapes use some. */
const LONGEST_PASTE = 100_000;

/** Holds one run of a student's program against the rules, with nothing installed. */
export function ComparePage() {
  const games = useLoaded(getGames);
  // The tab's history entry keeps the paste through a reload, and leaves nothing on a shared computer.
  const [paste, setPaste] = useState<Paste>(history.state?.paste ?? { game: "frogger", input: "", output: "" });
  const [result, setResult] = useState<{ paste: Paste; comparison: Comparison }>();
  const action = useAction();
  const [levelOpen, setLevelOpen] = useState(!!paste.level);

  function change(next: Paste) {
    setPaste(next);
    action.clear();
    markEntry({ paste: next, compared: false });
  }
  const compare = (next: Paste) =>
    action.run(async () => {
      change(next);
      setResult(undefined);
      if (!next.input.trim() && !next.output.trim()) {
        throw new Error("Paste what you typed and what your program printed, or see the example.");
      }
      if (next.input.length + next.output.length + (next.level?.length ?? 0) > LONGEST_PASTE) {
        throw new Error("That is too long to compare. Paste the start of it: the first difference is all that counts.");
      }
      setResult({ paste: next, comparison: await compareRun(next) });
      markEntry({ compared: true });
    });
  useEffect(() => void (history.state?.compared && compare(paste)), []);

  const isOwn = !!games?.find(({ name }) => name === paste.game)?.program;
  const inputHint = isOwn ? "All of it, from the\nfirst answer on." : `For example:\n${inputHints[paste.game] ?? "w"}`;
  const command = `gridroom check ${paste.game}${isOwn ? ` --server ${pageUrl("./")}` : ""} -- ./program`;

  const box = (field: "input" | "output" | "level", label: string, placeholder?: string) => (
    <label class="field">
      {label}
      <textarea
        class="input mono"
        rows={10}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        placeholder={placeholder}
        value={paste[field] ?? ""}
        onInput={(event) => change({ ...paste, [field]: event.currentTarget.value })}
      />
    </label>
  );

  return (
    <Page title="Find my bug">
      <div class="stack compare">
        <h1>Find my bug</h1>
        <p class="muted">
          Run your own program, and paste what you typed and what it printed. You will see the first place where it
          breaks a rule. Prompts, wording and spacing do not matter.
        </p>
        <form
          class="card stack"
          onSubmit={(event) => {
            event.preventDefault();
            compare(paste);
          }}
        >
          <Choices
            legend="Game"
            value={paste.game}
            choices={(games ?? [])
              .filter(({ capabilities }) => capabilities.includes("check"))
              .map(({ name, title }) => [name, title])}
            onChange={(game) => change({ ...paste, game })}
          />
          <div class="compare-boxes">
            {box("input", "What you typed", inputHint)}
            {box("output", "What your program printed")}
          </div>
          <details class="compare-level" open={levelOpen} onToggle={(event) => setLevelOpen(event.currentTarget.open)}>
            <summary>{paste.level?.trim() ? "It plays another level (given)" : "It plays another level"}</summary>
            {box("level", "The level", "The level that you took\nhome from a room, or\nyour lab's own board.")}
          </details>
          <Problem text={action.problem} />
          <div class="row">
            <Button type="submit" look="primary" icon="eye" unavailable={action.busy}>
              Compare
            </Button>
            {!paste.input && !paste.output && <Button onClick={() => compare(example)}>Show me an example</Button>}
          </div>
        </form>
        {result?.paste === paste && <Stepper game={paste.game} comparison={result.comparison} />}
        <p class="muted small">
          To try every rule at once, install gridroom and run <code>{command}</code>
        </p>
      </div>
    </Page>
  );
}
