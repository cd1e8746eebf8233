package maze

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
)

func TestTheAssignmentTakesThirtyMoves(t *testing.T) {
	if solution := engine.Solve(t.Context(), Game(), gametest.Open(t, Game(), "", nil)); len(solution.Moves) != 30 {
		t.Errorf("got %+v", solution)
	}
}

func TestSolveSaysWhyNoRunWins(t *testing.T) {
	for level, want := range map[string]string{
		"PS#E":          "walls cut the prince off from the exit",
		"PE#S":          "walls cut the prince off from Snow White",
		"P SE/##M#":     "a monster sees the prince whichever way he goes",
		"PSE/lost: yes": "the game is already lost",
	} {
		got := engine.Solve(t.Context(), Game(), gametest.Open(t, Game(), level, nil))
		if !reflect.DeepEqual(got, engine.Solution{Verdict: engine.Unwinnable, Reason: want}) {
			t.Errorf("%s gave %+v", level, got)
		}
	}
}

// endlessWatch cannot be won, as a monster guards the only way out. Others pace
// corridors of many lengths, so that the search would take ages to see them repeat.
func endlessWatch() string {
	level := "##M###/P  SE#/  ####/######/"
	for _, length := range []int{8, 12, 14, 18, 20, 24, 30} {
		level += "M" + strings.Repeat(" ", length-1) + "#/"
	}
	return level
}

func TestSolveGivesUpRatherThanGuess(t *testing.T) {
	s := gametest.Open(t, Game(), endlessWatch(), nil)
	got := engine.Solve(t.Context(), Game(), s)
	if got.Verdict != engine.GaveUp || !strings.Contains(got.Reason, "too many possibilities") {
		t.Errorf("got %+v", got)
	}
	if got := engine.Solve(gametest.Cancelled(), Game(), s); got.Verdict != engine.GaveUp || !strings.Contains(got.Reason, "out of time") {
		t.Errorf("with no time, got %+v", got)
	}
}

// hall is an open maze with the prince in one corner, and a monster walled in below.
func hall(side int) string {
	floors := strings.Repeat(" ", side-2)
	return "P" + floors + "S/" + strings.Repeat("/", side-4) + "E/" + strings.Repeat("#", side) + "/M"
}

func TestSolveCrossesTheLargestMaze(t *testing.T) {
	if got := engine.Solve(t.Context(), Game(), gametest.Open(t, Game(), hall(1000), nil)); len(got.Moves) != 999+999+997 {
		t.Errorf("got %s in %d moves: %s", got.Verdict, len(got.Moves), got.Reason)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, side := range []int{10, 200, 1000} {
		b.Run(fmt.Sprint(side), func(b *testing.B) { gametest.BenchmarkStep(b, Game(), hall(side), "s") })
	}
}

func BenchmarkGiveUp(b *testing.B) {
	s := gametest.Open(b, Game(), endlessWatch(), nil)
	b.ReportAllocs()
	for b.Loop() {
		engine.Solve(b.Context(), Game(), s)
	}
}
