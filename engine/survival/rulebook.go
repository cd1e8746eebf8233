package survival

import "gridroom/engine"

// rulebook is in the order of the assignment. An id, once released, stays.
var rulebook = []engine.Rule{
	{
		ID: "map-size", Stage: 1,
		Statement: "The map has the height and width asked for, but a height below 3 becomes 5 and a width below 3 becomes 4.",
	},
	{
		ID: "start-board", Stage: 1,
		Statement: "The player starts at row 0, column 1 with 100 HP, and the exit is in the last row, second from the right.",
	},
	{ID: "map-odds", Stage: 1, Statement: "Every other cell is rolled once: 20% are walls, 10% mines and 5% first-aid kits."},
	{ID: "move-step", Stage: 2, Statement: "The player steps one cell up, left, down or right, and leaves empty ground behind."},
	{ID: "wall-blocks", Stage: 2, Statement: "A step into a wall is refused, and costs nothing."},
	{ID: "edge-blocks", Stage: 2, Statement: "A step off the map is refused, and costs nothing."},
	{ID: "either-case", Stage: 2, Statement: "Keys work in upper and lower case."},
	{ID: "unknown-key", Stage: 2, Statement: "An unknown key only draws the map again."},
	{ID: "quit", Stage: 2, Statement: "Q leaves the game."},
	{ID: "input-ends", Stage: 2, Open: true, Statement: "The end of the input leaves the game."},
	{ID: "hp-shown", Stage: 3, Statement: "Every frame shows the player's HP."},
	{ID: "mine-harm", Stage: 3, Statement: "Stepping on a mine takes 35 HP."},
	{ID: "kit-heal", Stage: 3, Statement: "Stepping on a first-aid kit gives 35 HP."},
	{ID: "kit-limit", Stage: 3, Statement: "A first-aid kit never takes HP above 100."},
	{ID: "used-once", Stage: 3, Statement: "A mine or a first-aid kit is used up when the player steps on it."},
	{ID: "death", Stage: 4, Statement: "At 0 HP or less the game is lost."},
	{ID: "win-exit", Stage: 4, Statement: "The player wins by reaching the exit."},
	{ID: "game-over", Stage: 4, Statement: "Nothing is played after a win or a loss."},
	{ID: "put-tile", Statement: "What is put on a cell replaces what was there."},
	{ID: "put-moves", Statement: "There is one exit, so putting it moves it."},
	{ID: "erase-tile", Statement: "Erasing leaves a cell empty."},
	{ID: "edit-off-board", Statement: "A cell off the board cannot be edited."},
	{ID: "edit-player", Statement: "The player's cell cannot be edited."},
	{ID: "edit-goal", Statement: "The exit can be moved, but not erased or covered."},
}
