import type { Move } from "../protocol";
import { Icon } from "../ui/Icon";
import "./MovePad.css";

const directions = { up: "w", left: "a", down: "s", right: "d" } as const;

/** Four buttons that move the player, laid out as the keys are. */
export function MovePad({ onMove, disabled }: { onMove: (move: Move) => void; disabled?: boolean }) {
  return (
    <fieldset class="move-pad" aria-label="Moves" disabled={disabled}>
      {(["up", "left", "down", "right"] as const).map((name) => (
        <button
          key={name}
          type="button"
          class="btn"
          aria-label={`Move ${name}`}
          onClick={() => onMove(directions[name])}
        >
          <Icon name={name} />
        </button>
      ))}
    </fieldset>
  );
}
