import { useContext } from "preact/hooks";
import { isDirection } from "../art/cells";
import { moveName } from "../games/moves";
import { errorMessage } from "../net/api";
import { ClassContext, useSession } from "../session";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { counted } from "../words";
import type { Solver } from "./useSolver";
import "./SolverCard.css";

const MOVES_SHOWN = 6;

function summary({ hint }: Solver): string {
  if (!hint) return "Looking for a way to win…";
  if (hint.winnable === "yes") return `It can be won in ${counted(hint.moves?.length ?? 0, "move")}.`;
  const reason = hint.reason ? errorMessage(hint.reason) : "";
  return hint.winnable === "no" ? `It cannot be won. ${reason}` : reason || "The solver gave up.";
}

/** The solver's answer, which only this host sees until they play it. */
export function SolverCard({ solver }: { solver: Solver }) {
  const { state, seated } = useSession();
  const next = (solver.hint?.moves ?? []).slice(0, MOVES_SHOWN).map((move) => moveName(state.game, move));
  const main = useContext(ClassContext);
  const blind = state.secrets === "hidden" && !!solver.hint;
  const seatedInMain = blind && !!state.parent && !!main?.seated;
  return (
    <section class="solver" aria-label="Hint">
      <p class="small" role="status">
        {summary(solver)}
        {blind && seated && " Press Watch to leave the seat, and see it."}
        {seatedInMain && " You have the seat in the main room, on this same map."}
        {next.length > 0 && <span class="visually-hidden"> The next is {next[0]}.</span>}
      </p>
      {seatedInMain && (
        <Button look="small" onClick={() => main.send({ type: "leave_seat" })}>
          Leave the main room's seat
        </Button>
      )}
      {next.length > 0 && (
        <>
          <p class="solver-moves">
            {next.map((name, index) =>
              isDirection(name) ? (
                <Icon key={index} name={name} />
              ) : (
                <span key={index} class="chip">
                  {name}
                </span>
              ),
            )}
          </p>
          <div class="button-row">
            <Button look="small" icon="next" repeats onClick={solver.step}>
              One step
            </Button>
            <Button look="small" icon={solver.playing ? "pause" : "play"} onClick={solver.togglePlaying}>
              {solver.playing ? "Pause" : "Play all"}
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
