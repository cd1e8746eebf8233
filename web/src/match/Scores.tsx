import type { Match } from "../protocol/match";
import { Avatar } from "../ui/Avatar";
import { Icon } from "../ui/Icon";
import { coloured, signed } from "./words";

/** Everyone's points, in running order. While a round's result shows, so does what it brought each. */
export function Scores({ match, me }: { match: Match; me?: string }) {
  const gained = match.phase === "between" ? match.results.at(-1)?.points : undefined;
  return (
    <ol class="match-scores plain-list" aria-label="Scores" data-many={match.contestants.length > 4}>
      {coloured(match).map((member) => {
        const [score, gain] = [match.scores[member.id], gained?.[member.id]];
        return (
          <li key={member.id} aria-current={member.id === match.runner || undefined} data-me={member.id === me}>
            <Avatar member={member} />
            <bdi>{member.name}</bdi>
            {member.id === match.runner && (
              <span class="match-runs" role="img" aria-label="runs">
                <Icon name="gamepad" />
              </span>
            )}
            {match.ready?.includes(member.id) && (
              <span class="match-ready" role="img" aria-label="has chosen">
                <Icon name="check" />
              </span>
            )}
            {!!gain && <span class="match-gain">{signed(gain)}</span>}
            <strong key={score}>{score}</strong>
          </li>
        );
      })}
    </ol>
  );
}
