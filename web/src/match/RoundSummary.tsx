import type { Match } from "../protocol/match";
import { counted } from "../words";
import { contestant, isolated, signed } from "./words";

/** What a run came to, in a few words. */
export function runWords({ moves, wasted, lives_lost: lost, lives_spent: spent }: Match): string {
  const lives = (count: number) => counted(count, "life", "lives");
  const faults = [wasted > 0 && `${wasted} wasted on detours`, lost > 0 && `${lives(lost)} lost`];
  const free = !wasted && spent > 0 && `${lives(spent)} spent for free`;
  return [counted(moves, "move"), ...faults, free].filter(Boolean).join(", ");
}

/** Words for a run that wasted nothing. It is not perfect if it lost a life, though the shortest way did too. */
export const praiseFor = (match: Match) => (match.lives_spent > 0 ? "the shortest way" : "a perfect run");

function buildWords(match: Match): string {
  const scored = Object.entries(match.results.at(-1)?.points ?? {}).filter(
    ([id, points]) => id !== match.runner && points > 0,
  );
  const most = Math.max(...scored.map(([, points]) => points));
  const best = scored.filter(([, points]) => points === most).map(([id]) => isolated(contestant(match, id).name));
  if (best.length === 0) return "No obstacle scored";
  return `${signed(most)} for building: ${best.length > 1 ? `${best.length} players` : best[0]}`;
}

/** The key to the routes on the board, while a round's result shows. */
export function RoundSummary({ match }: { match: Match }) {
  const won = match.results.at(-1)?.outcome === "won";
  const unscored = match.owed?.includes(match.runner) ? "Another try at the end" : "No points for the run";
  const edited = match.builds.some(({ row }) => row !== undefined);
  return (
    <section class="card match-summary" aria-label="Result">
      <h2>{won ? `${counted(match.worth ?? 0, "point")}${match.wasted ? "" : `: ${praiseFor(match)}`}` : unscored}</h2>
      <ul class="plain-list">
        <li data-key="trail">{runWords(match)}</li>
        <li data-key="best">Shortest way{edited && " since it last changed"}</li>
        {!match.computer && <li data-key="built">{buildWords(match)}</li>}
      </ul>
    </section>
  );
}
