package gametest

import (
	"cmp"
	"reflect"
	"regexp"
	"testing"
	"unicode/utf8"

	"gridroom/engine"
)

var placedError = regexp.MustCompile(`^(line [1-9]\d*, column|lines [1-9]\d* to) [1-9]\d*: expected [^\n]+$`)

// FuzzLevel checks that any text is a level that can be played and exported, or
// gets an error with a place in it.
func (c Contract) FuzzLevel(f *testing.F) {
	for seed := range 8 {
		dice := Dice(seed)
		s := wander(c.Game, dice, Open(f, c.Game, c.RandomLevel(dice), nil), true).end()
		for _, text := range c.layouts(s) {
			f.Add("A title\r\n" + text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := c.Game.New(engine.Setup{Level: cmp.Or(text, "\n"), MaxSide: 30})
		if err != nil {
			if !placedError.MatchString(err.Error()) || !utf8.ValidString(err.Error()) {
				t.Errorf("the error is %q", err)
			}
			return
		}
		end := wander(c.Game, Dice(len(text)), s, true).end()
		c.reads(t, "the export", c.Game.Level(s), s)
		c.reads(t, "a later export", c.Game.Level(end), end)
	})
}

// FuzzCommand checks that any text is a command that can be stored and played,
// or gets a short error.
func (c Contract) FuzzCommand(f *testing.F) {
	f.Add("W")
	for _, edit := range c.Game.Info().Commands {
		f.Add(edit.Example)
	}
	start := Open(f, c.Game, c.RandomLevel(Dice(0)), nil)
	f.Fuzz(func(t *testing.T, text string) {
		command, err := c.Game.Parse(text)
		if err != nil {
			if len(err.Error()) > 400 || !utf8.ValidString(err.Error()) {
				t.Errorf("the error is %q", err)
			}
			return
		}
		if again := Parse(t, c.Game, command.Text); !reflect.DeepEqual(again, command) {
			t.Errorf("%+v parses again as %+v", command, again)
		}
		if _, err := engine.Predict(c.Game, start, command); err != nil && engine.Has(c.Game, engine.Predicting) {
			t.Error(err)
		}
		next, _, _ := c.Game.Step(start, command)
		c.reads(t, "the export", c.Game.Level(next), next)
	})
}
