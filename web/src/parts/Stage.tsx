import type { ComponentChildren, ComponentProps } from "preact";
import { BoardView, boardAspect, Stats } from "../board";
import { isSteered } from "../games/moves";
import type { Status } from "../net/connection";
import { EXPLANATIONS } from "../session/status";
import { Icon } from "../ui/Icon";
import { onDemand } from "../ui/onDemand";
import { SendingMoves } from "../ui/sending";
import "./Stage.css";

const Printout = onDemand(async () => (await import("../board/Printout")).Printout);

interface Props extends Omit<ComponentProps<typeof BoardView>, "children"> {
  /** Absent for a board that does not claim to be live. */
  status?: Status;
  /** Goes beside the stats. */
  badge?: ComponentChildren;
}

/** A board under its stats. One that has stopped following its room is greyed, and says why. */
export function Stage({ status = "live", badge, ...view }: Props) {
  return (
    <section
      class="stage"
      aria-label="Game"
      data-frozen={status !== "live"}
      data-printed={!!view.board.cells}
      data-steered={isSteered(view.board.game)}
    >
      <div class="stage-bar">
        <Stats board={view.board} />
        {badge}
      </div>
      <div class="stage-board" style={{ "--aspect": boardAspect(view.board) }}>
        <BoardView {...view} />
      </div>
      {view.board.cells && (
        <div class="printout">
          <Printout board={view.board} />
        </div>
      )}
      {view.onMove && <SendingMoves />}
      <Frozen status={status} />
    </section>
  );
}

export function Frozen({ status }: { status: Status }) {
  if (status === "live") return null;
  const { title, detail, icon } = EXPLANATIONS[status];
  return (
    <div class="frozen">
      <Icon name={icon} />
      <p>
        <strong>{title}</strong> {detail}
      </p>
    </div>
  );
}
