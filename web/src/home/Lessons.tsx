import { GameIcon } from "../board";
import { hasLesson } from "../games";
import type { GameInfo } from "../protocol";
import { Icon } from "../ui/Icon";

/** The way to the lesson page, which has ready-made lessons. */
export function Lessons({ games }: { games: GameInfo[] }) {
  return (
    <section class="home-section" aria-labelledby="lessons">
      <div>
        <h2 id="lessons">Lessons</h2>
        <p class="muted">Prepare once, press Next, and learn what the class got wrong. In class or as homework.</p>
      </div>
      <div class="row">
        {games
          .filter(({ name }) => hasLesson(name))
          .map(({ name, title }) => (
            <a key={name} class="btn" href={`lesson#example=${name}`}>
              <GameIcon game={name} /> {title} in 20 minutes
            </a>
          ))}
        <a class="btn" href="lesson">
          <Icon name="edit" /> Write your own
        </a>
      </div>
    </section>
  );
}
