package frogger

import (
	"regexp"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/leveltext"
)

var format = leveltext.Format{
	Glyphs: "o~xTLBSF",
	Inner:  "S",
	Unique: "F",
	Notes:  []string{"lives", "turns", "moving", "bug", "superbug", "under"},
	// What this leaves of "# LIVES LEFT: 2 #" is a note.
	Console: regexp.MustCompile(`(# )LIVES( LEFT): \d+( #)`),
	MinSide: size, MaxSide: size,
}

// shores has the two rows that every level shares.
var shores = emptyRiver().Rows

var cast = leveltext.Cast{
	Player: frog, PlayerName: "the frog",
	Walker: bug, Kind: "bug", MaxWalkers: size * size,
	Chaser: superbug, ChaserKind: "superbug",
	Under: []string{string(turtle), string(log), string(water)},
	Ground: func(cell engine.Cell) byte {
		if inRiver(cell.Row) {
			return log
		}
		return grid.At(shores, cell)
	},
}

func (game) Level(s engine.State) string {
	var notes leveltext.Notes
	notes.Pieces(s, cast)
	notes.Add(movingFlag, isMoving(s), false)
	notes.Add("lives", s.Counts["lives"], startLives)
	notes.Add("turns", s.Counts["turns"], 0)
	return leveltext.Spaced(s) + notes.String()
}

func readLevel(text string) (engine.State, error) {
	level, err := format.Read(text)
	if err != nil {
		return engine.State{}, err
	}
	s := engine.State{Game: info.Name, Status: engine.Playing}
	s.Rows, s.Pieces = level.Split(cast)
	s.Counts = map[string]int{"turns": level.Turns(), "lives": level.Count("lives", 0, startLives, startLives)}
	s = withMoving(s, level.Flag(movingFlag))
	for row := range size {
		for col := range size {
			checkCell(level, s, engine.Cell{Row: row, Col: col})
		}
	}
	switch at := grid.Player(s); {
	case s.Counts["lives"] == 0:
		s.Status = engine.Lost
	case grid.At(s.Rows, at) == pad:
		s.Status = engine.Won
	case grid.At(s.Rows, at) == water || grid.OtherAt(s, at):
		level.Fail(level.At(at), "expected the frog somewhere safe, found it in the water or on a bug")
	}
	return s, level.Err()
}

func checkCell(level *leveltext.Level, s engine.State, cell engine.Cell) {
	switch ground := grid.At(s.Rows, cell); {
	case !inRiver(cell.Row) && ground != grid.At(shores, cell):
		level.Fail(level.At(cell), "expected %c, as row %d is always %s, found %q",
			grid.At(shores, cell), cell.Row, shores[cell.Row], ground)
	case inRiver(cell.Row) && (ground == pad || ground == bank):
		level.Fail(level.At(cell), "expected one of ~ T L B S F in the river, found %q", ground)
	case grid.OtherAt(s, cell) && !afloat(s.Rows)(cell):
		level.Fail(level.At(cell), "expected a log or a turtle in the river under this bug")
	}
}
