import { Legend } from "../board";
import { isSteered } from "../games/moves";
import type { Board } from "../protocol";
import { useGame } from "../session";
import { type Closable, Dialog } from "../ui/Dialog";
import { RuleList } from "./RuleList";

export function RulesDialog({ board, onClose }: Closable & { board: Board }) {
  const game = useGame(board.game);
  return (
    <Dialog title={game?.title ?? "Rules"} onClose={onClose}>
      <RuleList board={board} />
      <div class="dialog-part">
        <h3>On the board</h3>
        <Legend board={board} />
      </div>
      <div class="dialog-part">
        <h3>Moving</h3>
        <p class="muted">
          Take the seat, then{" "}
          {isSteered(board.game) ? (
            <>
              use the arrow keys or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>, swipe on the board, or press
              the pad
            </>
          ) : (
            `press a move's button${game?.program ? ", and choose any cells that it needs on the board" : ""}`
          )}
          . Rows and columns count from 0 at the top left.
        </p>
      </div>
    </Dialog>
  );
}
