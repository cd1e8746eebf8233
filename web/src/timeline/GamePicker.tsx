import { getGames } from "../net/api";
import type { PlayedGame } from "../protocol";
import { useLoaded } from "../ui/useLoaded";
import { counted } from "../words";

interface Props {
  games?: PlayedGame[];
  /** The change that began the chosen game. */
  began: number;
  onPick: (game: PlayedGame) => void;
}

function standing({ status, turns, played, ended }: PlayedGame): string {
  if (!played) return "Not played";
  return `${{ won: "Won in ", lost: ended ? "Ended after " : "Lost after ", playing: "" }[status]}${counted(turns, "move")}`;
}

/** The room's games to choose among, if there is a choice. */
export function GamePicker({ games = [], began, onPick }: Props) {
  const known = useLoaded(getGames);
  const listed = games.filter((game, index) => game.played || game.began === began || index === games.length - 1);
  if (listed.length < 2) return null;
  const mixed = listed.some(({ game }) => game !== listed[0]?.game);
  const titleOf = ({ game }: PlayedGame) => known?.find(({ name }) => name === game)?.title ?? game;
  return (
    <select
      class="input"
      aria-label="Which game"
      value={began}
      onChange={({ currentTarget }) => {
        const game = listed[currentTarget.selectedIndex];
        if (game) onPick(game);
      }}
    >
      {listed.map((game, index) => (
        <option key={game.began} value={game.began}>
          {`${index + 1}. ${[standing(game), mixed && titleOf(game), game.player].filter(Boolean).join(" · ")}`}
        </option>
      ))}
    </select>
  );
}
