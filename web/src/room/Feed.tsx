import { useMemo } from "preact/hooks";
import { isDirection } from "../art/cells";
import type { Direction, GameEvent } from "../protocol";
import { useGame, useSession } from "../session";
import { Icon } from "../ui/Icon";
import { type Told, tell } from "../words";
import "./Feed.css";

const LINES_SHOWN = 30;
const STEPS_A_LINE = 8;

interface Line extends Told {
  first: GameEvent;
  steps?: Direction[];
}

/** Events that have begun a line. Otherwise, as the oldest drop out, every move would regroup and redraw all the lines. */
const openers = new WeakSet<GameEvent>();

/** One line for each event, except that one person's run of moves shares a line, and so does a rush to line up. */
function linesOf(events: GameEvent[]): Line[] {
  const lines: Line[] = [];
  for (const event of events) {
    const told = tell(event);
    const last = lines.at(-1);
    if (!told) continue;
    const steps = last?.first.by === event.by && !openers.has(event) ? last?.steps : undefined;
    if (event.type === "queued" && last?.first.type === "queued") last.what = `and others ${told.what}`;
    else if (!isDirection(event.type)) lines.push({ ...told, first: event });
    else if (steps && steps.length < STEPS_A_LINE) steps.push(event.type);
    else {
      openers.add(event);
      lines.push({ ...told, first: event, steps: [event.type] });
    }
  }
  return lines.slice(-LINES_SHOWN).reverse();
}

/** Who did what since this page was opened, the latest first. */
export function Feed() {
  const { recent, state } = useSession();
  const goal = useGame(state.game)?.summary;
  const lines = useMemo(() => linesOf(recent), [recent]);
  return (
    <section class="card feed" aria-label="Activity">
      <h2 class="eyebrow">Activity</h2>
      {lines.length === 0 ? (
        <p class="muted small">{goal} Moves and edits show up here as they happen.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard
        <ol class="plain-list" tabIndex={0} aria-label="Latest first">
          {lines.map(({ who, what, steps, first }) => (
            <li key={first} class={who ? undefined : "feed-outcome"}>
              {who && <bdi>{who}</bdi>} {steps ? <Steps steps={steps} /> : what}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

function Steps({ steps }: { steps: Direction[] }) {
  const said = steps.join(", ");
  const arrows = useMemo(() => steps.map((step, index) => <Icon key={index} name={step} />), [said]);
  return (
    <>
      moved <span class="visually-hidden">{said}</span>
      {arrows}
    </>
  );
}
