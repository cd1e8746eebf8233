import type { RefObject } from "preact";
import { Button } from "../ui/Button";

const CHARACTERS_EITHER_SIDE = 9;

interface Props {
  text: string;
  problem: string;
  box: RefObject<HTMLTextAreaElement | null>;
}

/** Quotes the place that a level's error names, so that nobody has to count lines and columns. */
export function Mistake({ text, problem, box }: Props) {
  const [, line = 0, column = 0] = problem.match(/line (\d+), column (\d+)/i)?.map(Number) ?? [];
  // A text box turns every line ending into one character.
  const lines = text.split(/\r\n?|\n/);
  const characters = [...(lines[line - 1] ?? "")];
  if (characters.length === 0) return null;
  const before = characters.slice(0, column - 1);
  const [wrong = "", ...after] = characters.slice(column - 1);

  function select() {
    const start = [...lines.slice(0, line - 1), before.join("")].join("\n").length;
    box.current?.setSelectionRange(start, start + wrong.length);
    box.current?.focus();
  }

  return (
    <div class="level-mistake">
      <code>
        {before.slice(-CHARACTERS_EITHER_SIDE).join("")}
        <mark>{wrong || " "}</mark>
        {after.slice(0, CHARACTERS_EITHER_SIDE).join("")}
      </code>
      <Button look="small" onClick={select}>
        Go to line {line}
      </Button>
    </div>
  );
}
