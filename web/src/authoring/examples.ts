import penguin from "../../../docs/games/penguin/lesson.md";
import frogger from "../../../docs/lessons/frogger.md";
import maze from "../../../docs/lessons/maze.md";
import river from "../../../docs/lessons/river.md";
import survival from "../../../docs/lessons/survival.md";

/** The ready-made lessons, by game. A game's further lessons have a name of their own after a hyphen. */
export const EXAMPLES = new Map(Object.entries({ frogger, "frogger-river": river, maze, survival, penguin }));
