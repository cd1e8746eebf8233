import { getGames } from "../net/api";
import { LevelPicker } from "../setup/LevelPicker";
import { useRoomSetup } from "../setup/RoomSetup";
import { Page } from "../ui/Page";
import { Problem } from "../ui/Problem";
import { useLoaded } from "../ui/useLoaded";
import { Waiting } from "../ui/Waiting";
import { GameCard } from "./GameCard";
import { JoinBox } from "./JoinBox";
import { Lessons } from "./Lessons";
import { PlayMatch } from "./PlayMatch";
import { RecentRooms } from "./RecentRooms";
import "./HomePage.css";

export function HomePage({ missing }: { missing?: boolean }) {
  const games = useLoaded(getGames);
  const setup = useRoomSetup();

  return (
    <Page>
      <Problem text={missing ? "There is no page at this address. To join a room, type its code below." : undefined} />
      <div class="hero">
        <div class="stack">
          <h1>
            One board, <span>everyone plays.</span>
          </h1>
          <p class="muted hero-lead">One of you moves, others build the level, and the rest call what happens next.</p>
          <PlayMatch games={games} onOpen={setup.open} />
        </div>
        <JoinBox />
      </div>

      <RecentRooms games={games} />

      <section class="home-section" aria-labelledby="new-room">
        <div class="home-heading">
          <div>
            <h2 id="new-room">Start a room</h2>
            <p class="muted">Pick a game, then share the link.</p>
          </div>
          {setup.fields}
        </div>
        {games ? (
          <ul class="game-cards plain-list">
            {games.map((game) => (
              <GameCard key={game.name} game={game} onOpen={setup.open} />
            ))}
          </ul>
        ) : (
          <Waiting />
        )}
      </section>

      {games && <Lessons games={games} />}

      {games && (
        <section class="home-section" aria-labelledby="levels">
          <div>
            <h2 id="levels">Levels</h2>
            <p class="muted">Start from a built-in level, or bring the board from your assignment.</p>
          </div>
          <LevelPicker action="Open a room" onPick={setup.open} />
        </section>
      )}
    </Page>
  );
}
