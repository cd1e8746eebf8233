import { useEffect, useRef, useState } from "preact/hooks";
import type { Cell } from "../protocol";
import type { Comparison, Side, Step } from "../protocol/compare";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { cellsOf, PrintedBoard } from "./PrintedBoard";

function differingCells({ expected, got }: Step): Cell[] {
  const yours = cellsOf(got);
  return cellsOf(expected).flatMap((texts, row) =>
    texts.flatMap((text, col) => ((yours[row]?.[col] ?? text) === text ? [] : [{ row, col }])),
  );
}

/** Sets what is between backquotes as code. */
const prose = (text: string) => text.split("`").map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part));

/** Both boards, a command at a time. It opens at the first difference. */
export function Stepper({ game, comparison }: { game: string; comparison: Comparison }) {
  const { steps, difference, level } = comparison;
  const last = steps.length - 1;
  const [index, setIndex] = useState(last);
  const top = useRef<HTMLElement>(null);
  useEffect(() => {
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView({ block: "start" });
  }, []);

  const step = steps[index];
  if (!step) return null;
  const differs = !!difference && index === last;
  const side = (title: string, printed: Side) => {
    const hasBoard = cellsOf(printed).length > 0;
    return (
      <figure class="stack">
        <figcaption>{title}</figcaption>
        {hasBoard && (
          <PrintedBoard game={game} side={printed} ground={step.ground} marks={differingCells(step)} label={title} />
        )}
        {(printed.text || !hasBoard) && <pre>{printed.text || "(nothing)"}</pre>}
      </figure>
    );
  };
  const atStart = index === 0 && "This is the start.";
  const atEnd = index === last && (difference ? "This is the first difference." : "This is the last step.");

  return (
    <section ref={top} class="card stack compare-result" tabIndex={-1} aria-label="Comparison">
      <div class={`notice ${difference ? "bad" : "good"}`}>
        <Icon name={difference ? "alert" : "check"} />
        {difference ? (
          <div>
            <b>{difference.rule.statement}</b>
            <p>{prose(difference.message)}</p>
            <p class="small">
              {difference.rule.stage > 0 && `Stage ${difference.rule.stage} · `}
              <code>{difference.rule.id}</code>
              {difference.rule.open && " · The assignment leaves this open, so your course may not ask for it."}
            </p>
          </div>
        ) : (
          <b>No difference: your program plays this game by the rules.</b>
        )}
      </div>
      {level && <p class="muted">Your first board is the level “{level}”, so the game was compared on that.</p>}
      <div class="compare-controls">
        <Button icon="back" label="Step back" repeats unavailable={atStart} onClick={() => setIndex(index - 1)} />
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={last}
          value={index}
          onInput={(event) => setIndex(event.currentTarget.valueAsNumber)}
        />
        <Button icon="next" label="Step forward" repeats unavailable={atEnd} onClick={() => setIndex(index + 1)} />
      </div>
      <h2 class="compare-step" aria-live="polite">
        {step.number === 0 ? (
          <span>At the start</span>
        ) : (
          <span>
            After command {step.number}, <code>{step.command}</code>
          </span>
        )}
        <span class={`chip ${differs ? "bad" : "good"}`}>{differs ? "First difference" : "The same"}</span>
      </h2>
      <div class="compare-sides">
        {side("Expected", step.expected)}
        {side("Yours", step.got)}
      </div>
    </section>
  );
}
