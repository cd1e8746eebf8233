package gametest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

// Contract is what rooms and the command line expect of a game whose levels are
// read by leveltext. It tests only the capabilities that the game has.
type Contract struct {
	Game engine.Game
	// RandomLevel makes a level small enough to be searched move by move.
	RandomLevel func(*rand.Rand) string
	// Frame is how the console shows a position, for a game that has scripts.
	Frame func(engine.State) string
	// Shortest is set if the solver promises a shortest run.
	Shortest bool
}

// Run checks the contract.
func (c Contract) Run(t *testing.T) {
	// These tests make much garbage and keep little, so collecting seldom saves a fifth of their time.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	t.Run("built-in levels are clean, and can be won", c.builtinLevels)
	t.Run("commands parse as described", c.grammar)
	t.Run("the manual lists every rule", c.rulebook)
	t.Run("steps are pure", c.steps)
	t.Run("export then import loses nothing", c.roundTrip)
	t.Run("every saved form is the same level", c.savedForms)
	t.Run("a wrong glyph is pointed at", c.wrongGlyphs)
	if engine.Has(c.Game, engine.Solving) {
		t.Run("the solver agrees with a plain search", c.solver)
	}
	if engine.Has(c.Game, engine.Predicting) {
		t.Run("one choice of a prediction is right", c.predictions)
	}
	if engine.Has(c.Game, engine.ConsolePlay) {
		t.Run("the console reports broken streams", c.brokenStreams)
	}
	if engine.Has(c.Game, engine.ConsolePlay) && engine.Has(c.Game, engine.Scripting) {
		t.Run("a script replays the game", c.scripts)
	}
}

func (c Contract) builtins(t testing.TB) []engine.State {
	var starts []engine.State
	for _, level := range c.Game.Info().Levels {
		starts = append(starts, Open(t, c.Game, level.Level, level.Options))
	}
	return starts
}

func (c Contract) builtinLevels(t *testing.T) {
	for i, start := range c.builtins(t) {
		level := c.Game.Info().Levels[i]
		if level.Level != "" && c.Game.Level(Open(t, c.Game, level.Level, nil)) != level.Level {
			t.Errorf("%s is not clean level text", level.ID)
		}
		if level.Difficulty == "sandbox" || !engine.Has(c.Game, engine.Solving) {
			continue
		}
		if solution := engine.Solve(t.Context(), c.Game, start); !Wins(t, c.Game, start, solution.Moves) {
			t.Errorf("%s was not won: %+v\n%s", level.ID, solution, c.Game.Level(start))
		}
	}
}

func (c Contract) grammar(t *testing.T) {
	examples := c.Game.Info().MoveTexts()
	moves := len(examples)
	for _, edit := range c.Game.Info().Commands {
		examples = append(examples, edit.Example)
	}
	for i, example := range examples {
		for _, typed := range []string{example, strings.ToUpper(example), " " + strings.ToLower(example) + "\r\n"} {
			if command := Parse(t, c.Game, typed); command.Text != example || command.Move != (i < moves) {
				t.Errorf("%q parsed as %+v", typed, command)
			}
		}
		if _, err := c.Game.Parse(example + " " + examples[0]); err == nil {
			t.Errorf("%q parsed with a second command after it", example)
		}
	}
}

func (c Contract) rulebook(t *testing.T) {
	manual, err := os.ReadFile("../../docs/games.md")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, rule := range c.Game.Info().Rulebook {
		row := regexp.MustCompile("(?m)^\\| `" + rule.ID + "` \\|.*\\| " + regexp.QuoteMeta(rule.Statement) + " \\|$")
		if seen[rule.ID] || !row.Match(manual) {
			t.Errorf("%s is there twice, or docs/games.md does not state it as the game does", rule.ID)
		}
		seen[rule.ID] = true
	}
	if len(seen) > 0 && !seen[engine.RuleOf(grid.ErrOver)] {
		t.Error("the game has no rule for its end")
	}
}

func (c Contract) steps(t *testing.T) {
	c.eachLine(t, 60, func(dice *rand.Rand, l line) {
		for _, s := range l.positions {
			command, before := RandomCommand(c.Game, dice, s, true), fmt.Sprint(s)
			next, events, err := c.Game.Step(s, command)
			again, eventsAgain, _ := c.Game.Step(s, command)
			turns := next.Counts["turns"] - s.Counts["turns"]
			switch {
			case fmt.Sprint(s) != before:
				t.Errorf("%q changed the position it was given", command.Text)
			case fmt.Sprint(next) != fmt.Sprint(again) || Tell(events) != Tell(eventsAgain):
				t.Errorf("%q had two outcomes", command.Text)
			case s.Status != engine.Playing && !errors.Is(err, grid.ErrOver):
				t.Errorf("%q after the end gave %v", command.Text, err)
			case err != nil:
				if fmt.Sprint(next) != before || events != nil {
					t.Errorf("%q was refused, yet did something", command.Text)
				}
			case len(events) == 0:
				t.Errorf("%q told nothing", command.Text)
			case command.Move && (turns != 1 || !c.tellsOfMove(command, events[0])):
				t.Errorf("the move %q took %d turns and told %q", command.Text, turns, Tell(events))
			case !command.Move && (turns != 0 || next.Status != engine.Playing || events[0].Type != "edit" || events[0].Text == ""):
				t.Errorf("the edit %q took %d turns, left the game %s and told %q", command.Text, turns, next.Status, Tell(events))
			}
		}
	})
}

// tellsOfMove reports whether an event is the one that a move must begin with.
func (c Contract) tellsOfMove(move engine.Command, first engine.Event) bool {
	name := c.Game.Info().MoveName(move.Text)
	if slices.Contains([]string{"up", "down", "left", "right"}, name) {
		return first == engine.Event{Type: name}
	}
	return first.Type == "move" && first.Text != ""
}

func (c Contract) predictions(t *testing.T) {
	c.eachLine(t, 100, func(dice *rand.Rand, l line) {
		for _, s := range l.positions {
			command := RandomCommand(c.Game, dice, s, true)
			prediction, err := engine.Predict(c.Game, s, command)
			if (err != nil) != (s.Status != engine.Playing) {
				t.Errorf("predicting in a game that is %s gave %v", s.Status, err)
			}
			if err != nil {
				continue
			}
			ids, labels := map[string]bool{}, map[string]bool{}
			for _, choice := range prediction.Choices {
				ids[choice.ID], labels[choice.Label] = true, true
			}
			next, _, refusal := c.Game.Step(s, command)
			_, known := c.Game.Info().Rule(prediction.Rule)
			switch n := len(prediction.Choices); {
			case !known || refusal != nil && engine.RuleOf(refusal) != prediction.Rule:
				t.Errorf("%q was predicted by the rule %q, and refused by %q", command.Text, prediction.Rule, engine.RuleOf(refusal))
			case n < 2 || len(ids) != n || len(labels) != n || !ids[prediction.Answer] || prediction.Question == "":
				t.Errorf("%q has no single right choice: %+v", command.Text, prediction)
			case (prediction.Answer == "refused") != (refusal != nil), (prediction.Answer == "won") != (next.Status == engine.Won):
				t.Errorf("%q was predicted as %q, but left the game %s with the refusal %v",
					command.Text, prediction.Answer, next.Status, refusal)
			}
		}
	})
}

func (c Contract) scripts(t *testing.T) {
	const lines = 200
	replayed := 0
	c.eachLine(t, lines, func(_ *rand.Rand, l line) {
		script, err := engine.ScriptOf(c.Game, l.positions[0], l.commands)
		if err != nil {
			return
		}
		replayed++
		var setup engine.Setup
		if script.NeedsLevel {
			setup.Level = c.Game.Level(l.positions[0])
		}
		transcript, err := Console(c.Game, setup, script.Input)
		if err != nil {
			t.Errorf("the console refused\n%s%v", script.Input, err)
		}
		// Edits before the first move may be folded into the set-up.
		first := slices.IndexFunc(l.commands, func(command engine.Command) bool { return command.Move })
		if first < 0 {
			first = len(l.commands)
		}
		rest, found := transcript, false
		for i, s := range l.positions[first:] {
			if _, rest, found = strings.Cut(rest, c.Frame(s)); !found {
				t.Errorf("after %d commands the console never showed\n%s\nin\n%s", first+i, c.Frame(s), transcript)
				return
			}
		}
	})
	if replayed < lines/5 {
		t.Errorf("only %d of %d games could be scripted", replayed, lines)
	}
}

type brokenWriter struct{ error }

func (w brokenWriter) Write([]byte) (int, error) { return 0, w.error }

func (c Contract) brokenStreams(t *testing.T) {
	broken := errors.New("broken")
	for want, console := range map[string]engine.Console{
		"cannot read the input: broken":   {In: iotest.ErrReader(broken), Out: &strings.Builder{}},
		"cannot write the output: broken": {In: strings.NewReader("0"), Out: brokenWriter{broken}},
	} {
		if got := ErrorText(engine.Play(c.Game, console)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Cancelled is a context that has already ended.
func Cancelled() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}
