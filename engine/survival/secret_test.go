package survival

import (
	"fmt"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/gametest"
	"gridroom/engine/internal/grid"
)

// observe is all that someone without the secrets can learn from a command.
func observe(s engine.State, c engine.Command) (engine.State, string) {
	prediction, _ := engine.Predict(Game(), s, c)
	next, events, err := Game().Step(s, c)
	return next, fmt.Sprintf("%+v\n%s\n%v\n%+v\n%s", prediction, gametest.Tell(events), err, next.Public(), Game().Level(next.Public()))
}

// Two maps that differ only in their mines and seeds look the same, whatever is
// played, until someone steps on a mine that only one of them has.
func TestHiddenMinesShowNowhere(t *testing.T) {
	compared := 0
	for seed := range 200 {
		dice := gametest.Dice(seed)
		one := gametest.Open(t, Game(), "", engine.Options{"seed": seed, "height": 5, "width": 6})
		other := gametest.Open(t, Game(), strings.Map(func(glyph rune) rune {
			if glyph == empty && dice.IntN(4) == 0 {
				return mine
			}
			return glyph
		}, Game().Level(one.Public())), nil)
		for range 40 {
			c := gametest.RandomCommand(Game(), dice, one, true)
			if c.Move {
				if cell := command.Direction(c).From(grid.Player(one)); grid.At(one.Rows, cell) != grid.At(other.Rows, cell) {
					expectSameQuestion(t, one, other, c)
					continue
				}
			}
			var seen, seenOther string
			one, seen = observe(one, c)
			other, seenOther = observe(other, c)
			if seen != seenOther {
				t.Fatalf("with seed %d, %q showed\n%s\nand\n%s", seed, c.Text, seen, seenOther)
			}
			if strings.ContainsRune(strings.Join(one.Public().Rows, ""), mine) {
				t.Fatalf("with seed %d, %q showed a mine", seed, c.Text)
			}
			compared++
		}
	}
	if compared < 5000 {
		t.Errorf("only %d commands were compared", compared)
	}
}

func expectSameQuestion(t *testing.T, one, other engine.State, c engine.Command) {
	t.Helper()
	asked, _ := engine.Predict(Game(), one, c)
	askedOther, _ := engine.Predict(Game(), other, c)
	asked.Answer, asked.Rule, askedOther.Answer, askedOther.Rule = "", "", "", ""
	if fmt.Sprint(asked) != fmt.Sprint(askedOther) {
		t.Fatalf("the question gives a mine away: %v and %v", asked, askedOther)
	}
}

func TestTheSeedIsAsSecretAsTheMines(t *testing.T) {
	const seed = 987654321
	for mines, public := range map[string]bool{hidden: false, visible: true} {
		s := gametest.Open(t, Game(), "", engine.Options{"seed": seed, "mines": mines})
		view := fmt.Sprint(s.Public(), Game().Level(s.Public()))
		if strings.Contains(view, fmt.Sprint(seed)) != public || strings.ContainsRune(view, mine) != public || s.HasSecrets() == public {
			t.Errorf("with mines %s, anyone sees %s", mines, view)
		}
	}
}

func TestPresetsNameNoSeed(t *testing.T) {
	for _, preset := range Game().Info().Levels {
		hides := gametest.Open(t, Game(), preset.Level, preset.Options).HasSecrets()
		if hides && (preset.Options["seed"] != nil || preset.Level != "") {
			t.Errorf("%s publishes its mines", preset.ID)
		}
	}
}
