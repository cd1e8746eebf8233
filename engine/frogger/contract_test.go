package frogger

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
	"gridroom/engine/internal/grid"
)

var contract = gametest.Contract{
	Game: Game(),
	RandomLevel: func(dice *rand.Rand) string {
		bugs := strings.Repeat("B", dice.IntN(5))
		rows := strings.Fields(gametest.Board(dice, 7, size, "LLL~~", bugs, ""))
		if i := dice.IntN(len(rows)); dice.IntN(2) == 0 {
			rows[i] = strings.ReplaceAll(rows[i], "L", "T")
		}
		return "o~o~o~o~o\n" + strings.Join(rows, "\n") + "\nxxxxFxxxx\n"
	},
	Frame:    func(s engine.State) string { return grid.Draw(s, " ") },
	Shortest: true,
}

func TestContract(t *testing.T) { contract.Run(t) }

func FuzzLevel(f *testing.F) { contract.FuzzLevel(f) }

func FuzzCommand(f *testing.F) { contract.FuzzCommand(f) }
