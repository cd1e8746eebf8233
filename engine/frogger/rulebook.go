package frogger

import "gridroom/engine"

// rulebook is in the order of the assignment. An id, once released, stays.
var rulebook = []engine.Rule{
	{
		ID: "start-board", Stage: 1,
		Statement: "The game starts with lily pads in the even columns of row 0, water in rows 1 to 7, " +
			"bank in row 8, and the frog at row 8, column 4.",
	},
	{ID: "turtle-place", Stage: 1, Statement: "A turtle takes the place of the water in its cell."},
	{ID: "turtle-river-only", Stage: 1, Statement: "A turtle goes only in the river, which is rows 1 to 7."},
	{ID: "turtle-off-board", Stage: 1, Open: true, Statement: "A turtle given a cell off the board is not placed."},
	{ID: "turtle-needs-water", Statement: "A turtle can be added only on open water."},
	{ID: "command-loop", Stage: 1, Statement: "The board is printed after every command, changed or not, until the input ends."},
	{ID: "input-ends", Stage: 1, Statement: "The end of the input ends the game."},
	{ID: "unknown-command", Stage: 1, Open: true, Statement: "A character that is no command changes nothing."},
	{ID: "log-lay", Stage: 1, Statement: "A log covers every column from its start to its end, both included."},
	{ID: "log-clip", Stage: 1, Statement: "A log that reaches past an edge is cut off there, and the rest of it is laid."},
	{ID: "log-off-board", Stage: 1, Statement: "A log with no column on the board is not laid."},
	{ID: "log-river-only", Stage: 1, Statement: "A log goes only in the river, which is rows 1 to 7."},
	{ID: "log-turtle-row", Stage: 1, Statement: "No log is laid in a row that has a turtle anywhere in it."},
	{ID: "log-backwards", Stage: 1, Open: true, Statement: "A log whose start is past its end is not laid."},
	{ID: "log-overlap", Stage: 1, Statement: "A new log may overlap the logs in its row, and they stay."},
	{ID: "clear-row", Stage: 2, Statement: "Clearing a row turns all of it to water, logs and turtles alike."},
	{ID: "clear-river-only", Stage: 2, Statement: "Only the river, which is rows 1 to 7, can be cleared."},
	{ID: "clear-frog-row", Stage: 2, Statement: "The row that the frog is in cannot be cleared."},
	{
		ID: "remove-log", Stage: 2,
		Statement: "Removing a log turns the whole unbroken run of logs through that cell to water, and nothing else.",
	},
	{ID: "remove-needs-log", Stage: 2, Statement: "Nothing is removed unless the cell holds a log."},
	{ID: "remove-off-board", Stage: 2, Statement: "Nothing is removed for a cell off the board."},
	{ID: "remove-under-frog", Stage: 2, Statement: "The log that the frog is on cannot be removed, from any of its cells."},
	{ID: "remove-beside-frog", Stage: 2, Statement: "A log can be removed while the frog is elsewhere in its row."},
	{ID: "move-hop", Stage: 2, Statement: "The frog hops one cell, and is safe on a log, a turtle or the bank."},
	{ID: "move-edge", Stage: 2, Statement: "At an edge the frog stays where it is, and that still counts as a move."},
	{ID: "log-under-frog", Stage: 2, Open: true, Statement: "A log laid through the frog's cell slides under it."},
	{ID: "win-lily-pad", Stage: 2, Statement: "The frog wins as soon as it lands on a lily pad."},
	{ID: "water-costs-life", Stage: 2, Statement: "Landing in water, in row 0 too, costs the frog a life."},
	{ID: "back-to-start", Stage: 2, Statement: "After losing a life the frog goes back to row 8, column 4, and all else stays as it is."},
	{ID: "last-life", Stage: 2, Statement: "The frog has three lives, and losing the last ends the game with the frog where it died."},
	{ID: "game-over", Stage: 2, Statement: "Nothing is played after a win or a loss."},
	{ID: "bug-place", Stage: 3, Statement: "A new bug stands on its log or turtle, heading right."},
	{ID: "bug-needs-footing", Stage: 3, Statement: "A bug can be put only on a log or a turtle."},
	{ID: "bug-off-board", Stage: 3, Statement: "A bug given a cell off the board is not placed."},
	{ID: "bug-on-frog", Stage: 3, Open: true, Statement: "A bug cannot be put on the frog."},
	{ID: "bug-on-bug", Stage: 3, Open: true, Statement: "A bug cannot be put on another bug, which keeps its heading."},
	{
		ID: "log-under-bug", Stage: 3, Open: true,
		Statement: "A log laid through a bug's cell slides under it, and the bug keeps its heading.",
	},
	{ID: "clear-bugs", Stage: 3, Statement: "The bugs in a cleared row vanish with it."},
	{ID: "remove-bugs", Stage: 3, Statement: "The bugs on a removed log vanish with it, and no others do."},
	{
		ID: "bug-step", Stage: 3,
		Statement: "After each move of the frog, every bug steps one cell along its heading, onto a log or a turtle.",
	},
	{ID: "bug-waits", Stage: 3, Statement: "Bugs step only when the frog moves, never after an edit."},
	{ID: "bug-turn", Stage: 3, Statement: "A bug that faces water or an edge turns round and steps the other way in the same move."},
	{ID: "bug-meets-bug", Stage: 3, Statement: "A bug that faces another bug turns round and steps the other way in the same move."},
	{ID: "bug-stuck", Stage: 3, Statement: "A bug that is blocked both ways keeps its place and its heading."},
	{
		ID: "bug-order", Stage: 3,
		Statement: "The bugs in a row step once each, from left to right, so each finds those on its left already moved.",
	},
	{ID: "bug-bite", Stage: 3, Statement: "Ending a move on the same cell as a bug costs the frog a life."},
	{
		ID: "bug-swap", Stage: 3,
		Statement: "Only where they end up counts, so the frog can hop to a cell that a bug is leaving, or swap with it.",
	},
}
