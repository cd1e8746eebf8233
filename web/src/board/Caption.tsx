import { clamp } from "../art/cells";
import type { Plan } from "../art/types";
import type { Layout } from "./layout";
import { LONGEST_PAINT } from "./stroke";
import "./Caption.css";

interface Props {
  plans: Plan[];
  /** The stroke can grow no longer. */
  full: boolean;
  layout: Layout;
  /** How far the board is scrolled. */
  offset: { x: number; y: number };
  /** Set when the keyboard is choosing, so that a screen reader follows. */
  spoken: boolean;
}

/** The height that a caption needs over a cell. With less, it goes under it. */
const HEADROOM = 16;

/** Next to a previewed edit, the command that it stands for, and why it would be refused. */
export function Caption({ plans, full, layout, offset, spoken }: Props) {
  const [first, ...more] = plans;
  const cells = plans.at(-1)?.cells ?? [];
  const { row = 0, col = 0 } = cells[cells.length >> 1] ?? {};
  const top = row * layout.cell - offset.y;
  const under = top < HEADROOM;
  const across = clamp(((col + 0.5) * layout.cell - offset.x) / layout.width, 0, 1);
  const [verb, ...rest] = first?.command.split(" ") ?? [];
  return (
    <p
      class="board-caption"
      aria-live={spoken ? "polite" : "off"}
      data-under={under}
      data-refused={!!first?.refusal}
      style={{ "--across": across, "--down": `${under ? top + layout.cell : top}px` }}
    >
      {first && (
        <>
          <code>
            <b>{verb}</b> {rest.join(" ")}
          </code>
          {more.length > 0 ? ` and ${more.length} more` : first.refusal && ` · ${first.refusal}`}
          {full && ` · a stroke ends at ${LONGEST_PAINT} cells`}
        </>
      )}
    </p>
  );
}
