import { Icon } from "../ui/Icon";
import { LIFE_COST, MAX_EDIT_POINTS, WIN_POINTS } from "./words";

/** The one card that teaches a match. */
export function HowTo() {
  return (
    <ul class="match-howto plain-list">
      <li>
        <Icon name="gamepad" />
        <p>
          <strong>One runs,</strong> for {WIN_POINTS} points. Keep to the shortest way: an extra move costs 1, and a
          life lost on a detour costs {LIFE_COST}.
        </p>
      </li>
      <li>
        <Icon name="edit" />
        <p>
          <strong>The others build.</strong> Each picks an obstacle in secret, and every few moves they all land. One
          that makes the way longer scores 1 for each move, up to {MAX_EDIT_POINTS}.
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
