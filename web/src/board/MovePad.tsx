import { useRef } from "preact/hooks";
import { isDirection } from "../art/cells";
import { programOf } from "../games/catalogue";
import { movesOf } from "../games/moves";
import { Icon } from "../ui/Icon";
import { capitalized } from "../words";
import "./MovePad.css";

/** A button for each of a game's moves. Those in the four directions are laid out as the keys are. */
export function MovePad({ game, onMove }: { game: string; onMove: (text: string) => void }) {
  /** The finger came off the button, and was not taken for a scroll. */
  const lifted = useRef(false);

  // A finger moves as it lifts. Its click would come later, cost a slow phone a third of the move's work in imitated
  // mouse events, and not come at all while another thumb is down.
  function onTouchEnd(event: TouchEvent, text: string) {
    if (!lifted.current || !event.cancelable) return;
    event.preventDefault();
    onMove(text);
  }

  // A program's other moves are on its CommandPad.
  const moves = movesOf(game).filter(({ name }) => isDirection(name) || !programOf(game));
  if (moves.length === 0) return null;

  return (
    <fieldset class="move-pad" aria-label="Moves">
      {moves.map(({ text, name }) => (
        <button
          key={text}
          type="button"
          class="btn"
          data-repeats
          data-direction={isDirection(name) ? name : undefined}
          aria-label={isDirection(name) ? `Move ${name}` : undefined}
          onPointerUp={() => (lifted.current = true)}
          onPointerCancel={() => (lifted.current = false)}
          onTouchEnd={(event) => onTouchEnd(event, text)}
          onClick={() => onMove(text)}
        >
          {isDirection(name) ? <Icon name={name} /> : <span class="move-name">{capitalized(name)}</span>}
        </button>
      ))}
    </fieldset>
  );
}
