package maze

import "gridroom/engine"

// rulebook is in the order of the assignment. An id, once released, stays.
var rulebook = []engine.Rule{
	{
		ID: "start-board", Stage: 1,
		Statement: "The game starts by saying where the prince, each monster and the exit are, and drawing the maze.",
	},
	{ID: "position-shown", Stage: 1, Statement: "A position is printed as its column and then its row, each counted from 0."},
	{ID: "move-step", Stage: 1, Statement: "The prince steps one cell up, left, down or right, and leaves floor behind him."},
	{ID: "wall-loses", Stage: 1, Statement: "A step into a wall loses the game."},
	{ID: "edge-loses", Stage: 1, Statement: "A step off the grid loses the game."},
	{ID: "unknown-key", Stage: 1, Statement: "Any key but a lower-case w, a, s or d loses the game."},
	{ID: "input-ends", Stage: 1, Open: true, Statement: "The end of the input loses the game."},
	{ID: "collect-weapon", Stage: 2, Statement: "The prince picks up a weapon by stepping on it, and is armed from then on."},
	{ID: "rescue", Stage: 2, Statement: "The prince rescues Snow White by stepping on her cell, and she goes with him."},
	{ID: "win-exit", Stage: 2, Statement: "The prince wins by reaching the exit with Snow White."},
	{ID: "exit-alone", Stage: 2, Statement: "Without Snow White nothing happens at the exit, which shows again when the prince leaves."},
	{ID: "game-over", Stage: 2, Statement: "Nothing is played after a win or a loss."},
	{
		ID: "monster-step", Stage: 3,
		Statement: "After each step of the prince, every monster steps one cell along its row, to the right at first.",
	},
	{
		ID: "monster-turn", Stage: 3,
		Statement: "A monster that faces a wall or an edge turns round and steps the other way in the same move.",
	},
	{
		ID: "monster-meets-monster", Stage: 3, Open: true,
		Statement: "A monster that faces another monster turns round and steps the other way in the same move.",
	},
	{ID: "monster-stuck", Stage: 3, Open: true, Statement: "A monster that is blocked both ways keeps its place and its heading."},
	{
		ID: "monster-order", Stage: 3, Open: true,
		Statement: "Monsters step once each, in reading order, so each finds those on its left already moved.",
	},
	{ID: "monster-over-items", Stage: 3, Statement: "A monster walks over a weapon, Snow White or the exit, and leaves it there."},
	{
		ID: "sight-loses", Stage: 4,
		Statement: "Unarmed, the prince loses if a monster ends the move in his row or column with no wall between, however far away.",
	},
	{
		ID: "sight-slays", Stage: 4,
		Statement: "Armed, the prince slays every monster that ends the move in his row or column with no wall between.",
	},
	{ID: "sight-wall", Stage: 4, Statement: "A wall between them hides the prince from a monster."},
	{ID: "sight-after-moves", Stage: 4, Statement: "Sight counts only once both the prince and the monsters have stepped."},
	{ID: "forgiving", Statement: "In a forgiving maze a step into a wall or off the grid is refused, and takes no turn."},
	{ID: "put-tile", Statement: "What is put on a cell replaces what was there."},
	{ID: "put-moves", Statement: "There is one Snow White and one exit, so putting either moves it."},
	{ID: "put-in-sight", Statement: "A monster cannot be put where it would see the prince at once."},
	{ID: "put-rescued", Statement: "Snow White cannot be put back once she is rescued."},
	{ID: "monster-limit", Statement: "A maze holds at most 100 monsters."},
	{ID: "erase-tile", Statement: "Erasing removes what shows on a cell, so a monster leaves what it stood on."},
	{ID: "edit-off-board", Statement: "A cell off the board cannot be edited."},
	{ID: "edit-player", Statement: "The prince's cell cannot be edited."},
	{ID: "edit-goal", Statement: "Snow White and the exit can be moved, but not erased or covered."},
}
