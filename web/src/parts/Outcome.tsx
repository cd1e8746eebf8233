import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { eventArt } from "../games";
import { isMissing } from "../games/catalogue";
import type { Board, RoomState } from "../protocol";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { counted } from "../words";
import { WithoutEdits } from "./WayOut";
import "./Outcome.css";

interface Props {
  board: Board & Pick<RoomState, "cause" | "cause_text">;
  children?: ComponentChildren;
}

function headline({ status, ended }: Board) {
  if (status === "won") return { tone: "good", icon: "trophy", title: "Victory!" } as const;
  return ended
    ? ({ tone: "info", icon: "pause", title: "The game has ended" } as const)
    : ({ tone: "bad", icon: "close", title: "Game over" } as const);
}

/** That a game is over, for above the board while a question's answer has the space below it. */
export function OutcomeChip({ board }: { board: Board }) {
  const { tone, icon, title } = headline(board);
  return (
    <span class={`chip ${tone}`} aria-hidden="true">
      <Icon name={icon} /> {title}
    </span>
  );
}

/** How a finished game ended. */
export function Outcome({ board, children }: Props) {
  const won = board.status === "won";
  const { tone, icon, title } = headline(board);
  const cause = !won && !board.ended && board.cause && eventArt(board.game, board.cause, board.cause_text)?.told;
  return (
    <section class={`card outcome ${tone}`} aria-label="Result">
      <div class="outcome-head">
        <span class="outcome-badge">
          <Icon name={icon} />
        </span>
        <div>
          <h2>{title}</h2>
          <p>
            {cause ||
              `${won ? "Won in" : board.ended ? "After" : "Lost after"} ${counted(Number(board.stats.turns), "move")}`}
          </p>
        </div>
      </div>
      {children}
    </section>
  );
}

/** The ways on from a finished game. A rolled map has shown its secrets by now, so a new one comes first. */
export function PlayAgain({ onReplay }: { onReplay: () => void }) {
  const { state, seq, hosting, seated, send } = useSession();
  const rolled = state.options?.seed !== undefined;
  const buttons = useRef<HTMLDivElement>(null);
  const mayRestart = (hosting || seated) && !isMissing(state.game);

  // The player can go again with one key, unless they are busy elsewhere on the page.
  useEffect(() => {
    if (seated && document.activeElement?.matches("body, [data-focus-home]")) {
      buttons.current?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [seated]);

  return (
    <div class="outcome-buttons" ref={buttons}>
      {mayRestart && (
        <Button
          look="primary"
          icon="restart"
          heldFor="the end"
          onClick={() => send({ type: "restart", seq, fresh: rolled || undefined })}
        >
          {rolled ? "Play a new map" : "Play again"}
        </Button>
      )}
      {mayRestart && rolled && (
        <Button heldFor="the end" onClick={() => send({ type: "restart", seq })}>
          Same map
        </Button>
      )}
      {mayRestart && <WithoutEdits />}
      <Button icon="history" heldFor="the end" onClick={onReplay}>
        Replay
      </Button>
    </div>
  );
}
