package engine_test

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
)

// endless is a game that cannot be won, and whose every position is new and large.
type endless struct{ engine.Game }

func (endless) Info() engine.Info { return engine.Info{Moves: []engine.MoveInfo{{Text: "on"}}} }

func (endless) Parse(text string) (engine.Command, error) { return engine.Command{Text: text}, nil }

func (endless) Step(s engine.State, _ engine.Command) (engine.State, []engine.Event, error) {
	s.Counts = map[string]int{"far": s.Counts["far"] + 1}
	return s, nil, nil
}

func (endless) Level(s engine.State) string { return strings.Repeat(".", 1<<20+s.Counts["far"]) }

func TestSearchGivesUpRatherThanGuess(t *testing.T) {
	start := engine.State{Status: engine.Playing, Counts: map[string]int{}}
	if got := engine.Search(t.Context(), endless{}, start); !reflect.DeepEqual(got, engine.OutOfRoom()) {
		t.Errorf("with all the time it wants, got %+v", got)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	if got := engine.Search(ended, endless{}, start); !reflect.DeepEqual(got, engine.OutOfTime()) {
		t.Errorf("with no time, got %+v", got)
	}
}

func TestARunIsWrittenSoThatItCanBeRead(t *testing.T) {
	for text, run := range map[string]engine.Run{"": {}, "wwd": {"w", "w", "d"}, "up\n": {"up"}, "w\nm 3\n": {"w", "m 3"}} {
		if run.String() != text || !slices.Equal(engine.RunOf(text), run) {
			t.Errorf("%q is written as %q, and %q is read as %q", []string(run), run.String(), text, []string(engine.RunOf(text)))
		}
	}
}
