import { useRef } from "preact/hooks";
import type { Move } from "../protocol";
import { Icon } from "../ui/Icon";
import "./MovePad.css";

const directions = { up: "w", left: "a", down: "s", right: "d" } as const;

/** Four buttons that move the player, laid out as the keys are. */
export function MovePad({ onMove }: { onMove: (move: Move) => void }) {
  /** The finger came off the button, and was not taken for a scroll. */
  const lifted = useRef(false);

  // A finger moves as it lifts. Its click would come later, cost a slow phone a third of the move's work in imitated
  // mouse events, and not come at all while another thumb is down.
  function onTouchEnd(event: TouchEvent, move: Move) {
    if (!lifted.current || !event.cancelable) return;
    event.preventDefault();
    onMove(move);
  }

  return (
    <fieldset class="move-pad" aria-label="Moves">
      {(["up", "left", "down", "right"] as const).map((name) => (
        <button
          key={name}
          type="button"
          class="btn"
          data-repeats
          aria-label={`Move ${name}`}
          onPointerUp={() => (lifted.current = true)}
          onPointerCancel={() => (lifted.current = false)}
          onTouchEnd={(event) => onTouchEnd(event, directions[name])}
          onClick={() => onMove(directions[name])}
        >
          <Icon name={name} />
        </button>
      ))}
    </fieldset>
  );
}
