import type { Match } from "../protocol/match";
import { counted } from "../words";

/** What a run came to, in a few words. */
export function runWords({ moves, wasted, lives_lost: lives }: Match): string {
  const faults = [wasted > 0 && `${wasted} wasted`, lives > 0 && `${counted(lives, "life", "lives")} lost`];
  return [counted(moves, "move"), ...faults.filter(Boolean)].join(", ");
}

/** The key to the routes on the board, while a round's result shows. */
export function RoundSummary({ match }: { match: Match }) {
  const won = match.results.at(-1)?.outcome === "won";
  const added = match.builds.reduce((sum, { added }) => sum + added, 0);
  const edited = match.builds.some(({ row }) => row !== undefined);
  return (
    <section class="card match-summary" aria-label="Result">
      <h2>
        {won
          ? `${counted(match.worth ?? 0, "point")}${match.wasted ? "" : ": a perfect run"}`
          : "No points for the run"}
      </h2>
      <ul class="plain-list">
        <li data-key="trail">{runWords(match)}</li>
        <li data-key="best">Best route{edited && " after the last edit"}</li>
        <li data-key="built">
          {match.computer ? "The computer" : "Builders"} added {counted(Math.max(added, 0), "move")}
        </li>
      </ul>
    </section>
  );
}
