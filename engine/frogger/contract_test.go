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

// TestContractInStageFour plays on moving rivers, on rivers with superbugs, and on those with both.
func TestContractInStageFour(t *testing.T) {
	moving := contract
	moving.RandomLevel = func(dice *rand.Rand) string {
		superbugs := dice.IntN(3)
		pieces := strings.Repeat("S", superbugs) + strings.Repeat("B", dice.IntN(3))
		rows := strings.Fields(gametest.Board(dice, 7, size, "LL~~", pieces, ""))
		// A moving river can nearly always be crossed, unless a row is empty.
		if i := dice.IntN(len(rows)); dice.IntN(4) == 0 {
			rows[i] = shores[1]
		} else {
			rows[i] = strings.ReplaceAll(rows[i], "L", "T")
		}
		level := "o~o~o~o~o\n" + strings.Join(rows, "\n") + "\nxxxxFxxxx\n"
		if superbugs == 0 || dice.IntN(4) > 0 {
			level += "moving: yes\n"
		}
		return level
	}
	moving.Run(t)
}

func FuzzLevel(f *testing.F) { contract.FuzzLevel(f) }

func FuzzCommand(f *testing.F) { contract.FuzzCommand(f) }
