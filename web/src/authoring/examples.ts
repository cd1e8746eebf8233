import penguin from "../../../docs/games/penguin/lesson.md";
import frogger from "../../../docs/lessons/frogger.md";
import maze from "../../../docs/lessons/maze.md";
import survival from "../../../docs/lessons/survival.md";

/** The ready-made lessons, by game. */
export const EXAMPLES = new Map(Object.entries({ frogger, maze, survival, penguin }));
