import { Icon } from "../ui/Icon";
import { WIN_POINTS } from "./words";

/** The one card that teaches a match. */
export function HowTo() {
  return (
    <ul class="match-howto plain-list">
      <li>
        <Icon name="gamepad" />
        <p>
          <strong>One runs.</strong> Reach the goal for {WIN_POINTS} points, less for wasted moves and lost lives.
        </p>
      </li>
      <li>
        <Icon name="edit" />
        <p>
          <strong>The others build.</strong> After every two moves, one of them places an obstacle, and scores the moves
          that it adds, up to 5.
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
