import { useEffect, useState } from "preact/hooks";
import { artOf } from "../games";
import { drifted } from "../games/current";
import { errorMessage } from "../net/api";
import { markEntry } from "../net/storage";
import type { Cell } from "../protocol";
import type { Aim, Match } from "../protocol/match";
import { useSession } from "../session";

/** The referee's word on one edit at one moment of a round. */
interface Verdict extends Partial<Aim> {
  about: string;
  refusal?: string;
}

interface Choice {
  toolId?: string;
  /** It was chosen after so many of the runner's moves, and rides its row from then on. */
  target?: { turn: string; cell: Cell; moves: number };
}

export type Aiming = ReturnType<typeof useAim>;

/** A builder's tool and target. The referee is asked again whenever the board moves on. */
export function useAim(match: Match, building: boolean) {
  const { state, status, me, request } = useSession();
  const { tools, obstacles = [] } = artOf(state.game);
  // The tab's history entry keeps it through a reload.
  const [choice, setChoice] = useState<Choice>(history.state?.aim ?? {});
  function choose(change: Choice) {
    const aim = { ...choice, ...change };
    setChoice(aim);
    markEntry({ aim });
  }
  const toolId = obstacles.find((id) => id === choice.toolId) ?? obstacles[0] ?? "";
  const tool = tools[toolId];

  // An aim lasts until this builder's turn is spent.
  const turn = `${match.id} ${match.round} ${match.builds.filter(({ by }) => by === me.id).length}`;
  const { target } = choice;
  const cell = building && target?.turn === turn ? drifted(state, target.cell, match.moves - target.moves) : undefined;
  const plan = cell && tool?.plan(state, cell, cell);

  const about = `${plan?.command} ${match.moves} ${match.builds.length} ${status}`;
  const [latest, setLatest] = useState<Verdict>();
  useEffect(() => {
    if (!plan || status !== "live") return;
    let wanted = true;
    request({ type: "match_aim", text: plan.command })
      .then(({ aim }): Verdict => ({ about, ...aim }))
      .catch((error): Verdict => ({ about, refusal: errorMessage(error) }))
      .then((verdict) => wanted && setLatest(verdict));
    return () => {
      wanted = false;
    };
  }, [about]);

  const verdict = plan && latest?.about === about ? latest : undefined;
  return {
    obstacles,
    toolId,
    tool,
    cell,
    plan,
    verdict,
    pick: (toolId: string) => choose({ toolId }),
    aimAt: (cell: Cell) => choose({ target: { turn, cell, moves: match.moves } }),
  };
}
