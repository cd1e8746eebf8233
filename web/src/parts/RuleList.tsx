import type { Board } from "../protocol";
import { useGame } from "../session";

/** A game's rules, and the options that change them on this board. */
export function RuleList({ board, small }: { board: Board; small?: boolean }) {
  const game = useGame(board.game);
  const switchedOn = game?.options.filter(({ name }) => board.options?.[name] === true);
  return (
    <ul class={small ? "rules muted small" : "rules"}>
      {game?.rules.map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
      {switchedOn?.map(({ name }) => (
        <li key={name}>
          <strong>Switched on here: {name}.</strong>
        </li>
      ))}
    </ul>
  );
}
