package survival

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
	"gridroom/engine/internal/grid"
)

var contract = gametest.Contract{
	Game: Game(),
	// Mines are many and HP is low, so that a route often needs the kits.
	RandomLevel: func(dice *rand.Rand) string {
		level := gametest.Board(dice, 3+dice.IntN(2), 3+dice.IntN(3), "..##XXXX+", "PE", "")
		return fmt.Sprintf("%shp: %d\nmines: %s\n", level, 5+5*dice.IntN(20), []string{hidden, visible}[dice.IntN(2)])
	},
	Frame: func(s engine.State) string {
		if s.Status == engine.Playing {
			s = s.Public()
		}
		return fmt.Sprintf("HP: %d / 100\n%s", s.Counts["hp"], grid.Draw(s, " "))
	},
}

func TestContract(t *testing.T) { contract.Run(t) }

func FuzzLevel(f *testing.F) { contract.FuzzLevel(f) }

func FuzzCommand(f *testing.F) { contract.FuzzCommand(f) }
