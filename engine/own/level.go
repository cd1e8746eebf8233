package own

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// New gives the program a level, which may go on into play.
func (g *Game) New(setup engine.Setup) (engine.State, error) {
	return g.slowly(fmt.Sprint("new ", setup.Options, " ", setup.Level), func() (engine.State, error) {
		played, err := g.historyFor(setup)
		if err != nil {
			return engine.State{}, err
		}
		if _, ends := played.beforeSetupEnds(g.spec); !ends && g.spec.SetupEnds != "" {
			const unended = "a level of %s is the program's input up to the first command of play, and this has no line %q to end its set-up"
			return engine.State{}, fmt.Errorf(unended, g.spec.Title, g.spec.SetupEnds)
		}
		return g.open(played)
	})
}

// historyFor is the level that was asked for, or else the first. It draws a seed if one is needed and none is given.
func (g *Game) historyFor(setup engine.Setup) (history, error) {
	options, err := g.info.CheckOptions(setup.Options)
	if err != nil {
		return history{}, err
	}
	text := setup.Level
	if strings.TrimSpace(text) == "" {
		name := engine.OptionOr(options, levelOption, "")
		named := slices.IndexFunc(g.spec.Levels, func(level spec.Input) bool { return level.Name == name })
		if len(g.spec.Levels) > 0 {
			text = g.spec.Levels[max(named, 0)].Text
		}
	}
	played, seeded, err := readLevel(text)
	if played.tooLong() {
		return played, fmt.Errorf("a level may have at most %d lines and %d KiB", spec.MaxInputLines, spec.MaxInputBytes>>10)
	}
	if !seeded {
		played.seed = rand.Int64N(maxSeed)
	}
	played.seed = engine.OptionOr(options, seedOption, played.seed)
	if !g.random {
		played.seed = 0
	}
	return played, err
}

// open plays a whole history, and returns the position that it leads to.
func (g *Game) open(played history) (engine.State, error) {
	result, err := g.run(played, 0)
	if err != nil {
		return engine.State{}, err
	}
	return g.positionAfter(played, result)
}

// positionAfter reads a whole run. An error names a line only by its number, since its text may be secret.
func (g *Game) positionAfter(played history, result sandbox.Result) (engine.State, error) {
	switch {
	case result.End.Failed() && result.Lines == 0:
		return engine.State{}, fmt.Errorf("the program %v before it read anything", result.End)
	case result.End.Failed():
		return engine.State{}, fmt.Errorf("line %d: the program %v", result.Lines, result.End)
	case result.Lines < played.lines() && !blankFrom(played.input, result.Lines):
		return engine.State{}, fmt.Errorf("line %d: the program exited, and did not read the rest", result.Lines)
	}
	seen := g.sightAfter(result.Steps, played.setupLines())
	if seen.cells == nil {
		return engine.State{}, errors.New("the program printed no board for this level: it may be waiting for more of its set-up")
	}
	// Before play, a program may print how the game is won and lost without meaning that it has been.
	if result.End == sandbox.Waiting && !g.endsInPlay(played) {
		seen.status = engine.Playing
	}
	seen.exited = result.End == sandbox.Exited
	if seen.secretBoard && g.boardIgnoresSetup(played, seen.cells) {
		seen.secretBoard = false
	}
	return g.position(played, seen, 0), nil
}

// blankFrom reports whether an input has nothing but blank lines after its first few.
func blankFrom(input string, first int) bool {
	return strings.TrimSpace(strings.SplitN(input, "\n", first+1)[first]) == ""
}

func (g *Game) endsInPlay(played history) bool {
	input := strings.TrimSpace(played.input)
	last := input[strings.LastIndexByte(input, '\n')+1:]
	_, err := g.spec.Match(last, spec.Move, spec.Edit)
	return played.playLines > 0 || err == nil && last != g.spec.SetupEnds
}

// boardIgnoresSetup reports whether the board before play is the same without the set-up
// commands, as a covered minefield is. Such a board gives nothing away.
func (g *Game) boardIgnoresSetup(played history, cells []string) bool {
	bare, hadSetup := played.withoutSetup(g.spec)
	if !hadSetup {
		return false
	}
	result, err := g.run(bare, 0)
	seen := g.sightAfter(result.Steps, bare.setupLines())
	// Another seed might give another board, so a random program's is never shown early.
	return err == nil && !g.random && slices.Equal(seen.cells, cells)
}

// Renew is the position that the same input leads to on today's build.
func (g *Game) Renew(position engine.State) (engine.State, error) {
	if position.Program.Build == g.build {
		return position, nil
	}
	played := historyOf(position)
	return g.slowly("renew "+played.key(), func() (engine.State, error) { return g.open(played) })
}

var errChanged = grid.Refuse(engine.ProgramChanged,
	"the game's program has changed, and no longer gives this board for the same input: restart to play the new one")

// Verify refuses a position that today's build does not lead to.
func (g *Game) Verify(position engine.State) error {
	if position.Program.Build == g.build {
		return nil
	}
	played := historyOf(position)
	_, err := g.slowly("verify "+played.key(), func() (engine.State, error) {
		result, err := g.run(played, 0)
		if err != nil {
			return position, err
		}
		today, err := g.positionAfter(played, result)
		if err != nil || !sameBoard(position, today) {
			return position, errChanged
		}
		return position, nil
	})
	return err
}

// sameBoard compares only the counts that both have, since a description may have gained or lost one.
func sameBoard(stored, today engine.State) bool {
	counts := maps.Clone(stored.Counts)
	maps.DeleteFunc(counts, func(name string, count int) bool {
		now, counted := today.Counts[name]
		return name == turns || !counted || now == count
	})
	return len(counts) == 0 && stored.Status == today.Status && slices.Equal(stored.Program.Screen.Cells, today.Program.Screen.Cells)
}
