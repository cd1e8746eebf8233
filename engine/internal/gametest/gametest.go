// Package gametest holds the contract that every game passes, and what the
// games' own tests share. It reaches a game only through package engine.
package gametest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
)

// Open starts a game from level text, in which "/" also ends a line.
func Open(t testing.TB, game engine.Game, level string, options engine.Options) engine.State {
	t.Helper()
	s, err := game.New(engine.Setup{Level: strings.ReplaceAll(level, "/", "\n"), Options: options})
	if err != nil {
		t.Fatalf("cannot open\n%s\n%v", level, err)
	}
	return s
}

// Parse reads a command that must be in the game's grammar.
func Parse(t testing.TB, game engine.Game, text string) engine.Command {
	t.Helper()
	command, err := game.Parse(text)
	if err != nil {
		t.Fatalf("cannot parse %q: %v", text, err)
	}
	return command
}

// Play applies commands that must be accepted, and returns the last one's events.
func Play(t testing.TB, game engine.Game, s engine.State, commands ...string) (engine.State, []engine.Event) {
	t.Helper()
	var events []engine.Event
	for _, text := range commands {
		var err error
		if s, events, err = game.Step(s, Parse(t, game, text)); err != nil {
			t.Fatalf("%q was refused: %v\n%s", text, err, game.Level(s))
		}
	}
	return s, events
}

// Console is what the console prints for an input.
func Console(game engine.Game, setup engine.Setup, input string) (string, error) {
	var out strings.Builder
	err := engine.Play(game, engine.Console{In: strings.NewReader(input), Out: &out, Setup: setup})
	return out.String(), err
}

// Describe spells out a position, so that equal ones compare equal. It leaves out
// the pieces' ids and the seed, which say only how the position came about.
func Describe(s engine.State) string {
	var pieces []string
	for _, piece := range s.Pieces {
		pieces = append(pieces, fmt.Sprint(piece))
	}
	slices.Sort(pieces)
	options := maps.Clone(s.Options)
	delete(options, "seed")
	return fmt.Sprintf("%s %s\n%q\n%q\n%v\n%v %v %v", s.Game, s.Status, s.Rows, s.PublicRows, pieces, s.Counts, s.Flags, options)
}

// Timeless is a position with no turns counted.
func Timeless(s engine.State) engine.State {
	s.Counts = maps.Clone(s.Counts)
	s.Counts["turns"] = 0
	return s
}

// Tell spells events, as in "up, drowned 7 4" or "edit 3 2: put a bug there".
func Tell(events []engine.Event) string {
	told := make([]string, len(events))
	for i, event := range events {
		told[i] = event.Type
		if event.Cell != nil {
			told[i] += fmt.Sprintf(" %d %d", event.Cell.Row, event.Cell.Col)
		}
		if event.Text != "" {
			told[i] += ": " + event.Text
		}
		if event.Secret {
			told[i] += " (secret)"
		}
	}
	return strings.Join(told, ", ")
}

// Case is one rule, shown by the last of some commands.
type Case struct {
	Name string
	// From is the level to start on, and Play the commands, with commas between.
	From, Play string
	// To is the position afterwards as a level, turns aside, and Events is what
	// Tell makes of the last command's. Either may be left out.
	To, Events string
	// Refusal is set if the last command is refused.
	Refusal string
	// Answer, if set, is the right choice when the last command is predicted.
	Answer string
}

// Run checks cases.
func Run(t *testing.T, game engine.Game, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			commands := strings.Split(c.Play, ",")
			before, _ := Play(t, game, Open(t, game, c.From, nil), commands[:len(commands)-1]...)
			last := Parse(t, game, commands[len(commands)-1])
			after, events, err := game.Step(before, last)
			if refusal := ErrorText(err); refusal != c.Refusal {
				t.Errorf("refusal is %q, want %q", refusal, c.Refusal)
			}
			if told := Tell(events); c.Events != "" && told != c.Events {
				t.Errorf("events are %q, want %q", told, c.Events)
			}
			if c.To != "" && Describe(Timeless(after)) != Describe(Open(t, game, c.To, nil)) {
				t.Errorf("the game is %s at\n%swant %s", after.Status, game.Level(after), c.To)
			}
			if prediction, _ := engine.Predict(game, before, last); c.Answer != "" && prediction.Answer != c.Answer {
				t.Errorf("the predicted answer is %q, want %q", prediction.Answer, c.Answer)
			}
		})
	}
}

// Rejects checks the error that each level gets.
func Rejects(t *testing.T, game engine.Game, messages map[string]string) {
	t.Helper()
	for level, want := range messages {
		_, err := game.New(engine.Setup{Level: strings.ReplaceAll(level, "/", "\n")})
		if got := ErrorText(err); got != want {
			t.Errorf("%.200q\n got: %s\nwant: %s", level, got, want)
		}
	}
}

// ErrorText is empty for no error.
func ErrorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// BenchmarkStep measures one accepted command on a level.
func BenchmarkStep(b *testing.B, game engine.Game, level, text string) {
	s, command := Open(b, game, level, nil), Parse(b, game, text)
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := game.Step(s, command); err != nil {
			b.Fatal(err)
		}
	}
}
