package survival

import (
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
)

func TestSolve(t *testing.T) {
	const fatal = "every route to the exit crosses more mines than the player can survive"
	for name, c := range map[string]struct{ level, want string }{
		"goes round a mine":               {"PXE/.../###", "sddw"},
		"crosses two mines":               {"PXXE/####/####", "ddd"},
		"cannot cross three":              {"PXXXE/#####/#####", fatal},
		"turns aside for a kit":           {"PXXXE/#+###/#####", "dswddd"},
		"saves a kit until it is of use":  {"+PXXXE/######/######", "daaddddd"},
		"cannot save a kit in the way":    {"P+XXXE/######/######", fatal},
		"cannot fetch one beyond the end": {"PXXXE+/######/######", fatal},
		"is walled in":                    {"P#E/##./...", "walls cut the player off from the exit"},
	} {
		got := engine.Solve(t.Context(), Game(), gametest.Open(t, Game(), c.level, nil))
		if got.Moves.String()+got.Reason != c.want || (got.Verdict == engine.Unwinnable) != (got.Reason != "") {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}

// tangle has twenty kits for twenty-two mines in a row. One lies beyond the exit,
// which the search would learn only by trying every order of the others.
func tangle() string {
	return "P" + strings.Repeat(".", 21) + "/##" + strings.Repeat("+", 19) + "X/" +
		strings.Repeat("#", 21) + "X/+E" + strings.Repeat("X", 20)
}

func TestSolveGivesUpRatherThanGuess(t *testing.T) {
	s := gametest.Open(t, Game(), tangle(), nil)
	got := engine.Solve(t.Context(), Game(), s)
	if got.Verdict != engine.GaveUp || !strings.Contains(got.Reason, "too many possibilities") {
		t.Errorf("got %+v", got)
	}
	if got := engine.Solve(gametest.Cancelled(), Game(), s); got.Verdict != engine.GaveUp || !strings.Contains(got.Reason, "out of time") {
		t.Errorf("with no time, got %+v", got)
	}
}

func BenchmarkGiveUp(b *testing.B) {
	s := gametest.Open(b, Game(), tangle(), nil)
	b.ReportAllocs()
	for b.Loop() {
		engine.Solve(b.Context(), Game(), s)
	}
}
