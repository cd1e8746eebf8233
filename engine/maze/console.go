package maze

import (
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/console"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

func (g game) Play(c engine.Console) error {
	s, err := g.New(c.Setup)
	if err != nil {
		return err
	}
	return console.Run(c, func(t *console.Terminal) error {
		welcome(t, s)
		for s.Status == engine.Playing {
			at := grid.Player(s)
			t.Printf("%s\nYour (the prince) current position is at: (%d, %d)\n", grid.Draw(s, ""), at.Col, at.Row)
			t.Print("Please enter your move: (up:w, down:s, left:a, right:d)  ")
			key, _ := t.Key()
			direction, ok := grid.DirectionOf(key)
			if !ok {
				break
			}
			if next, _, refusal := walk(s, direction); refusal == nil {
				s = next
			}
		}
		if s.Status == engine.Won {
			t.Print("Amazing! You have completed the maze!\n")
		} else {
			t.Print("Game Over! Failed.\n")
		}
		return nil
	})
}

// welcome gives places as the assignment does: column first.
func welcome(t *console.Terminal, s engine.State) {
	stars := strings.Repeat("*", 63) + "\n"
	t.Print(stars, "*** Welcome to the maze! Let's start saving our snow white! ***\n", stars)
	announce := func(who string, cell engine.Cell) { t.Printf("The %s is in {%d, %d}\n", who, cell.Col, cell.Row) }
	announce("prince (P)", grid.Player(s))
	for _, id := range patrol.InOrder(s.Pieces) {
		announce("monster (M)", s.Pieces[id].Cell)
	}
	way, _ := grid.Find(s.Rows, exit)
	announce("exit (E)", way)
}

func (g game) Script(start engine.State, commands []engine.Command) (engine.Script, error) {
	input, err := command.MovesOnly(commands)
	if err != nil {
		return engine.Script{}, err
	}
	standard, err := g.New(engine.Setup{})
	if err != nil {
		return engine.Script{}, err
	}
	return engine.Script{Input: input, NeedsLevel: g.Level(start) != g.Level(standard)}, nil
}
