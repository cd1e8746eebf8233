package model

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gridroom/engine"
)

func TestAProgramsChangesLeadFromAnyPositionToAnyOther(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	lines := func() (list []string) {
		for range dice.IntN(5) {
			list = append(list, []string{"", "w", "é", "è 1"}[dice.IntN(4)])
		}
		return list
	}
	screen := func() engine.Screen { return engine.Screen{Cells: lines(), Output: lines(), Messages: lines()} }
	var position engine.State
	for range 2000 {
		next := engine.State{Game: "own", Rows: []string{"."}}
		if dice.IntN(10) > 0 {
			next.Program = &engine.ProgramState{
				Input: strings.Join(append(lines(), ""), "\n"), PlayLines: dice.IntN(3), Build: fmt.Sprint(dice.IntN(2)),
				Ended: dice.IntN(2) == 0, Screen: screen(),
			}
		}
		if next.Program != nil && dice.IntN(2) == 0 {
			next.Program.PublicScreen = new(screen())
		}
		var stored BoardChange
		encoded, _ := json.Marshal(DiffBoard(position, next))
		before := Fingerprint(position)
		applied := position
		if err := json.Unmarshal(encoded, &stored); err != nil || stored.apply(&applied) != nil {
			t.Fatalf("%s does not apply", encoded)
		}
		if Fingerprint(applied) != Fingerprint(next) || Fingerprint(position) != before {
			t.Fatalf("%s gave %+v, and not %+v", encoded, applied.Program, next.Program)
		}
		position = applied
	}
}

func TestACommandLateInALongGameStoresOnlyItsOwnLine(t *testing.T) {
	played := strings.Repeat("w\ns\n", 500)
	for to, want := range map[string]string{"q\n" + played + "w\n": "w\n", "w 1 1\nq\n" + played: "w 1 1\nq"} {
		if got := diffInput("q\n"+played, to).Text; len(got) > len(want) {
			t.Errorf("%d bytes are stored for %q", len(got), want)
		}
	}
}
