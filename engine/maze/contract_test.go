package maze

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
		pieces := "PSE" + strings.Repeat("M", dice.IntN(4)) + strings.Repeat("W", dice.IntN(3))
		level := gametest.Board(dice, 3+dice.IntN(4), 3+dice.IntN(5), "#   ", pieces, "|")
		return level + []string{"", "forgiving: yes\n"}[dice.IntN(2)]
	},
	Frame: func(s engine.State) string {
		return map[engine.Status]string{
			engine.Playing: grid.Draw(s, ""),
			engine.Won:     "Amazing! You have completed the maze!\n",
			engine.Lost:    "Game Over! Failed.\n",
		}[s.Status]
	},
	Shortest: true,
}

func TestContract(t *testing.T) { contract.Run(t) }

func FuzzLevel(f *testing.F) { contract.FuzzLevel(f) }

func FuzzCommand(f *testing.F) { contract.FuzzCommand(f) }
