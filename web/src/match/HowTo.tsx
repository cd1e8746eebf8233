import { Icon } from "../ui/Icon";
import { LIFE_COST, MAX_EDIT_POINTS, WIN_POINTS } from "./words";

/** The one card that teaches a match. */
export function HowTo() {
  return (
    <ul class="match-howto plain-list">
      <li>
        <Icon name="gamepad" />
        <p>
          <strong>One runs,</strong> for {WIN_POINTS} points. Each move wasted by leaving the shortest way costs 1, and
          a life lost by it {LIFE_COST} more.
        </p>
      </li>
      <li>
        <Icon name="edit" />
        <p>
          <strong>The others build.</strong> Each places an obstacle in secret. Every few moves they all land, and each
          scores the moves that it adds, up to {MAX_EDIT_POINTS}.
        </p>
      </li>
      <li>
        <Icon name="trophy" />
        <p>
          <strong>Everyone runs once.</strong> The referee sees to it that there is always a way to win.
        </p>
      </li>
    </ul>
  );
}
