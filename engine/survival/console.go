package survival

import (
	"strings"
	"unicode"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/console"
	"gridroom/engine/internal/grid"
)

const (
	clearScreen = "\x1b[2J\x1b[H"
	goodbye     = "Exiting game.\n"
)

// sides are the console's questions, and what it makes of too small an answer.
var sides = []struct {
	name    string
	instead int
}{{"height", 5}, {"width", 4}}

func (g game) Play(c engine.Console) error {
	options, err := checkOptions(c.Setup)
	if err != nil {
		return err
	}
	c.Setup.Options = options
	return console.Run(c, func(t *console.Terminal) error {
		for _, side := range sides {
			if _, given := options[side.name]; given || c.Setup.Level != "" {
				continue
			}
			t.Printf("Enter the map %s: ", side.name)
			if t.Ended() {
				t.Print(goodbye)
				return nil
			}
			length, err := t.Integer("the map's " + side.name)
			if err != nil {
				return err
			}
			if length < minSide {
				length = side.instead
			}
			options[side.name] = length
			if _, err := checkOptions(c.Setup); err != nil {
				return err
			}
		}
		s, err := g.New(c.Setup)
		if err == nil {
			play(t, s, c.Terminal)
		}
		return err
	})
}

func play(t *console.Terminal, s engine.State, onScreen bool) {
	frame := func(s engine.State) {
		if onScreen {
			t.Print(clearScreen)
		}
		t.Printf("HP: %d / %d\n%s", s.Counts["hp"], fullHP, grid.Draw(s, " "))
	}
	for s.Status == engine.Playing {
		frame(s.Public())
		t.Print("Enter move (WASD): ")
		key, ok := t.Key()
		key = byte(unicode.ToLower(rune(key)))
		if !ok || key == 'q' {
			t.Print(goodbye)
			return
		}
		if direction, ok := grid.DirectionOf(key); ok {
			if next, _, refusal := walk(s, direction); refusal == nil {
				s = next
			}
		}
	}
	frame(s)
	rule, verdict := strings.Repeat("=", 20)+"\n", "You are dead! \n"
	if s.Status == engine.Won {
		verdict = "You win! \n"
	}
	t.Print(rule, verdict, rule)
}

func (game) Script(_ engine.State, commands []engine.Command) (engine.Script, error) {
	input, err := command.MovesOnly(commands)
	return engine.Script{Input: input, NeedsLevel: true}, err
}
