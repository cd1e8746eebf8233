import { getGames } from "../net/api";
import type { Capability } from "../protocol";
import { useLoaded } from "../ui/useLoaded";

const PARTS: [written: string, meaning: string, needs?: Capability][] = [
  ["# Title", "The lesson's name."],
  ["## Heading", "Begins a step. The text under it is for the class."],
  ["> Note", "Only hosts see it. Nobody sees a <!-- comment -->."],
  ["```frogger\n…\n```", "The step's board, as level text under its game's name. Without one it has the last step's."],
  ["```maze garden\n```", "A built-in level."],
  ["```c\n…\n```", "Code to show, in colour."],
  [
    "- [ ] Wrong\n  > Why not\n- [x] Right",
    "A question of your own, with 2 to 8 choices. Reasons show after the reveal.",
  ],
  ["predict: r 5 3", "The class picks what the command will do.", "predict"],
  ["where: w", "The class taps the cell where a marked piece ends up.", "tutor"],
  ["steer: 5 seconds", "The class votes on each move. Without a time, on one move."],
  ["challenge: 3 edits, 12 moves", "Everyone tries to win within the limits. Write 0 edits to allow none."],
];

/** All of a lesson's format, on one card. */
export function Format() {
  const games = useLoaded(getGames) ?? [];
  function except(needs?: Capability) {
    const lacking = games.filter(({ capabilities }) => needs && !capabilities.includes(needs));
    return lacking.length > 0 && ` Not in ${lacking.map(({ title }) => title).join(" or ")}.`;
  }
  return (
    <dl class="lesson-format small">
      {PARTS.map(([written, meaning, needs]) => (
        <div key={written}>
          <dt>
            <code translate={false}>{written}</code>
          </dt>
          <dd>
            {meaning}
            {except(needs)}
          </dd>
        </div>
      ))}
    </dl>
  );
}
