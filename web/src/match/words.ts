import type { Member } from "../protocol";
import type { Match } from "../protocol/match";

// The server's numbers, for the card that teaches them and the marks that show them.
export const MAX_CONTESTANTS = 8;
export const MOVES_PER_WAVE = 5;
export const SAFE_ZONE = 1;
export const MAX_EDIT_POINTS = 5;
export const WIN_POINTS = 20;
export const LIFE_COST = 3;

const FIRST_HUE = 205;

export const COMPUTER: Member = { id: "computer", name: "Computer" };

/** Their colours are spread evenly, since those of their ids may be alike. The running order has no part, so a rematch keeps them. */
export const coloured = ({ contestants }: Match) =>
  contestants.map((member) => {
    const rank = contestants.filter(({ id }) => id < member.id).length;
    return { ...member, hue: FIRST_HUE + (rank * 360) / contestants.length };
  });

export const contestant = (match: Match, id: string | undefined): Member =>
  coloured(match).find((member) => member.id === id) ?? COMPUTER;

/** A name inside a sentence, kept from turning the words round it if it reads from right to left. */
export const isolated = (name: string) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

export const signed = (points: number) => (points < 0 ? `−${-points}` : `+${points}`);

export interface Standing extends Member {
  score: number;
  /** From 1. Equal scores share one. */
  place: number;
}

export function standings(match: Match): Standing[] {
  const scored = coloured(match).map((member) => ({ ...member, score: match.scores[member.id] ?? 0 }));
  return scored
    .map((member) => ({ ...member, place: 1 + scored.filter(({ score }) => score > member.score).length }))
    .sort((a, b) => a.place - b.place);
}

/** Whether a member has an edit to choose in this round. */
export const builds = (match: Match, id: string | undefined) =>
  match.moves_left !== undefined && id !== undefined && id !== match.runner && id in match.scores;

/** The people whom a wave is waiting for. Edits that were chosen earlier land too quickly to show as a wait. */
export const lateBuilders = ({ waiting = [], ready = [] }: Match) =>
  waiting.filter((id) => id !== COMPUTER.id && !ready.includes(id));

/** What became of the builders' turns in the latest wave. */
export const lastWave = ({ builds }: Match) => builds.filter(({ move }) => move === builds.at(-1)?.move);

/** How many moves the runner will have made when the next wave comes, or had made when the one under way came. */
export const waveAt = ({ moves, moves_left: left = 0 }: Match) => moves + left;
