package maze

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/leveltext"
)

var movePrompt = regexp.MustCompile(`((?:Please enter your move: \(.*?\) {0,2})+)`)

var cast = leveltext.Cast{
	Player: prince, PlayerName: "the prince",
	Walker: monster, Kind: "monster", MaxWalkers: maxMonsters,
	Under:  []string{string(weapon), string(snowWhite), string(exit)},
	Ground: func(engine.Cell) byte { return floor },
}

func (game) Level(s engine.State) string {
	picture := grid.Picture(s)
	frame := ""
	if hasOpenBorder(picture) {
		frame = "|"
	}
	var text strings.Builder
	for _, row := range picture {
		text.WriteString(frame + string(row) + frame + "\n")
	}
	var notes leveltext.Notes
	notes.Pieces(s, cast)
	notes.Add("weapon", s.Flags["weapon"], false)
	notes.Add("rescued", s.Flags["rescued"], false)
	notes.Add("lost", s.Status == engine.Lost, false)
	notes.Add("turns", s.Counts["turns"], 0)
	notes.Add("forgiving", forgiving(s), false)
	return text.String() + notes.String()
}

// hasOpenBorder reports whether a whole side is floor, which without bars would
// read as blank lines, indentation or trailing spaces.
func hasOpenBorder(picture [][]byte) bool {
	openRow := func(row []byte) bool { return len(bytes.TrimSpace(row)) == 0 }
	openColumn := func(col int) bool {
		return !slices.ContainsFunc(picture, func(row []byte) bool { return row[col] != floor })
	}
	return openRow(picture[0]) || openRow(picture[len(picture)-1]) || openColumn(0) || openColumn(len(picture[0])-1)
}

func readLevel(text string, options engine.Options, maxSide int) (engine.State, error) {
	level, err := leveltext.Format{
		Glyphs:  "# PMWSE",
		Unique:  "PSE",
		Notes:   []string{"weapon", "rescued", "lost", "turns", "forgiving", "monster", "under"},
		Console: movePrompt,
		MinSide: 1, MaxSide: maxSide,
	}.Read(text)
	if err != nil {
		return engine.State{}, err
	}
	s := engine.State{
		Game: info.Name, Status: engine.Playing,
		Counts:  map[string]int{"turns": level.Turns()},
		Flags:   map[string]bool{"weapon": level.Flag("weapon"), "rescued": level.Flag("rescued")},
		Options: engine.Options{"forgiving": engine.OptionOr(options, "forgiving", level.Flag("forgiving"))},
	}
	s.Rows, s.Pieces = level.Split(cast)
	if !s.Flags["rescued"] {
		level.One(s.Rows, snowWhite, things[snowWhite])
	} else if cell, found := grid.Find(s.Rows, snowWhite); found {
		level.Fail(level.At(cell), "expected no S, as a note says that Snow White is rescued")
	}
	level.One(s.Rows, exit, things[exit])

	at := grid.Player(s)
	switch ground := grid.At(s.Rows, at); {
	case ground == weapon || ground == snowWhite:
		level.Fail(level.At(at), "expected floor or the exit under the prince, found %q", ground)
	case level.Flag("lost"):
		s.Status = engine.Lost
	case grid.OtherAt(s, at):
		level.Fail(level.At(at), "expected the prince on a cell of his own, found a monster there too")
	case ground == exit && s.Flags["rescued"]:
		s.Status = engine.Won
	}
	return s, level.Err()
}
