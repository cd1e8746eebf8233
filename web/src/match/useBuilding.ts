import { useState } from "preact/hooks";
import type { Plan, Tool } from "../art/types";
import { artOf } from "../games";
import { errorMessage } from "../net/api";
import type { Board, Cell } from "../protocol";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { toastError } from "../ui/toast";
import { waveAt } from "./words";

/** An edit as the board shows it. */
export interface Aimed {
  tool: Tool;
  cell: Cell;
  plan: Plan;
}

/** Finds the tool and the cell of a command that the server holds. Every obstacle's first two numbers are its cell. */
function aimedBy(board: Board, command = ""): Aimed | undefined {
  const { tools, obstacles = [] } = artOf(board.game);
  const [row, col] = (command.match(/\d+/g) ?? []).map(Number);
  if (row === undefined || col === undefined) return undefined;
  const cell = { row, col };
  return obstacles
    .flatMap((id) => tools[id] ?? [])
    .map((tool) => ({ tool, cell, plan: tool.plan(board, cell, cell) }))
    .find(({ plan }) => plan.command === command);
}

/** A tap that is on its way to the referee, or that the referee refused. It is forgotten with the next wave. */
interface Tap {
  wave: string;
  command: string;
  refusal?: string;
}

export type Building = ReturnType<typeof useBuilding>;

/** A builder's tool and taps. What they have chosen and peeked at is the server's to remember. */
export function useBuilding(match: Match) {
  const { state, me, you, request } = useSession();
  const { tools, obstacles = [] } = artOf(state.game);
  const [picked, setPicked] = useState<string>();
  const [peeking, setPeeking] = useState(false);
  const [tapped, setTapped] = useState<Tap>();

  const chosen = aimedBy(state, you.plan);
  const toolId = obstacles.find((id) => (picked ? id === picked : tools[id] === chosen?.tool)) ?? obstacles[0] ?? "";
  const wave = `${match.round} ${waveAt(match)} ${match.builds.filter(({ by }) => by === me.id).length}`;
  const tap = tapped?.wave === wave ? tapped : undefined;

  async function ask(type: "match_plan" | "match_aim", cell: Cell, id: string) {
    const command = tools[id]?.plan(state, cell, cell).command ?? "";
    const sent = { wave, command };
    setTapped(sent);
    const refusal = await request({ type, text: command, turn_id: match.turn_id }).then(() => "", errorMessage);
    setTapped((latest) => (latest !== sent ? latest : refusal ? { ...sent, refusal } : undefined));
    if (!refusal) setPeeking(false);
  }

  return {
    obstacles,
    toolId,
    peeking,
    chosen,
    peeked: aimedBy(state, you.peek),
    tap: tap && { ...tap, aimed: aimedBy(state, tap.command) },
    tapCell(cell: Cell) {
      ask(peeking ? "match_aim" : "match_plan", cell, toolId);
    },
    /** An edit that is already chosen becomes one with the new tool, on the same cell. */
    pick(id: string) {
      setPicked(id);
      if (chosen && !peeking && id !== toolId) ask("match_plan", chosen.cell, id);
    },
    togglePeeking() {
      setTapped(undefined);
      setPeeking(!peeking);
    },
    pass() {
      setTapped(undefined);
      setPeeking(false);
      return request({ type: "match_plan", turn_id: match.turn_id }).catch(toastError);
    },
  };
}
