import type { ComponentChildren } from "preact";
import type { Match } from "../protocol/match";
import { Avatar } from "../ui/Avatar";
import { Icon } from "../ui/Icon";
import { capitalized, counted } from "../words";
import { praiseFor, runWords } from "./RoundSummary";
import { contestant, isolated, type Standing, standings, WIN_POINTS } from "./words";

const STEPS = 3;
/** With ties, as many as fit side by side on a phone. */
const MOST_ON_STEPS = 4;
/** The points that each star of a lone run takes. */
const STARS = [1, WIN_POINTS - 6, WIN_POINTS];

interface Props {
  match: Match;
  me?: string;
  /** It goes above the table of points, which a phone has no space for. */
  children?: ComponentChildren;
}

/** How a match came out. */
export function Podium({ match, me, children }: Props) {
  return (
    <section class="match-podium" aria-label="Podium" data-many={match.contestants.length > 4}>
      {match.computer ? <Stars match={match} me={me} /> : <Places match={match} me={me} />}
      {children}
      {!match.computer && <Points match={match} me={me} />}
    </section>
  );
}

function headlineFor(ranked: Standing[], me: string | undefined): string {
  const winners = ranked.filter(({ place }) => place === 1);
  if (winners.length === ranked.length) return "It is a draw";
  if (winners.length > 1) return `${winners.length} players share the win`;
  return winners[0]?.id === me ? "You win!" : `${isolated(winners[0]?.name ?? "")} wins!`;
}

function Places({ match, me }: Props) {
  const ranked = standings(match);
  // Those who share a place stand there together, or not at all.
  const fits = ({ score }: Standing) => ranked.filter((other) => other.score >= score).length <= MOST_ON_STEPS;
  const standing = match.stopped ? [] : ranked.filter((member) => member.place <= STEPS && fits(member));
  return (
    <>
      <h2>{match.stopped ? "The match was stopped" : headlineFor(ranked, me)}</h2>
      <div class="match-steps" aria-hidden="true">
        {standing.map((member) => (
          <div key={member.id} data-place={member.place}>
            {member.place === 1 && <Icon name="trophy" />}
            <Avatar member={member} />
            <bdi>{member.name}</bdi>
            <strong>{member.score}</strong>
          </div>
        ))}
      </div>
    </>
  );
}

function Points({ match, me }: Props) {
  const ran = (id: string) => match.results.findLast(({ runner }) => runner === id)?.points[id] ?? 0;
  return (
    <>
      <table class="card">
        <thead>
          <tr>
            <th colSpan={2}>Player</th>
            <th>Running</th>
            <th>Building</th>
            <th>Total</th>
          </tr>
        </thead>
        <tbody>
          {standings(match).map(({ id, name, place, score }) => (
            <tr key={id} data-me={id === me}>
              <td>{!match.stopped && place}</td>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td>{ran(id)}</td>
              <td>{score - ran(id)}</td>
              <td>{score}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {match.tie_break && (
        <p class="muted small centred">
          It was a tie, so <bdi>{contestant(match, match.tie_break).name}</bdi> got one more point for adding more
          moves.
        </p>
      )}
    </>
  );
}

function Stars({ match, me }: Props) {
  const runner = match.runner === me ? "You" : isolated(contestant(match, match.runner).name);
  const score = match.scores[match.runner] ?? 0;
  const earned = STARS.filter((needed) => score >= needed).length;
  const headlines = ["The computer wins", `${runner} made it`, "Well run!", `${capitalized(praiseFor(match))}!`];
  return (
    <>
      <h2>{match.stopped ? "The match was stopped" : headlines[earned]}</h2>
      <p class="match-stars" role="img" aria-label={`${counted(earned, "star")} out of ${STARS.length}`}>
        {STARS.map((needed) => (
          <span key={needed} data-earned={score >= needed}>
            <Icon name="star" />
            <small>{needed === 1 ? "A win" : `${needed} points`}</small>
          </span>
        ))}
      </p>
      <p class="centred">
        <strong>
          {score} of {WIN_POINTS} points
        </strong>{" "}
        against the {match.computer} computer
        <br />
        <span class="muted">{runWords(match)}</span>
      </p>
    </>
  );
}
