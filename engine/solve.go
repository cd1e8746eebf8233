package engine

import (
	"context"
	"slices"
	"strings"
)

// Solver is a Game with a search of its own. That is only a speed-up: it knows the
// rules a second time, so the tests hold it to Search, which knows only Step.
type Solver interface {
	// Solve looks for a winning run in bounded memory, and gives up when ctx ends.
	Solve(context.Context, State) Solution
}

// Solve uses a game's own Solver if it has one, or else Search if the game is
// searchable. For any other game it gives up at once, and says why.
func Solve(ctx context.Context, game Game, s State) Solution {
	if solver, ok := game.(Solver); ok {
		return solver.Solve(ctx, s)
	}
	if err := Require(game, Solving); err != nil {
		return Solution{Verdict: GaveUp, Reason: err.Error()}
	}
	return Search(ctx, game, s)
}

// Fewest is Solve for callers who count the moves. A Solver may prefer a safer win
// to the shortest, as survival's does, so a match's search is asked first.
func Fewest(ctx context.Context, game Game, s State) Solution {
	if referee, ok := game.(Matchable); ok {
		if solution := referee.Shortest(ctx, referee.Reveal(s)); solution.Verdict != GaveUp {
			return solution
		}
	}
	return Solve(ctx, game, s)
}

// Verdict is what a search found out.
type Verdict string

// The verdicts of a search.
const (
	Winnable   Verdict = "yes"
	Unwinnable Verdict = "no"
	GaveUp     Verdict = "unknown"
)

// Solution is the result of a search.
type Solution struct {
	Verdict Verdict
	// Moves is a winning run when the verdict is Winnable.
	Moves Run
	// Reason explains any other verdict.
	Reason string
}

// Run is a series of moves, each spelt as in Info.Moves.
type Run []string

// RunOf reads what Run.String wrote.
func RunOf(text string) Run {
	if lines, isLines := strings.CutSuffix(text, "\n"); isLines {
		return strings.Split(lines, "\n")
	}
	return strings.Split(text, "")
}

// String writes moves of one character as one word, such as "wwd". If any is
// longer, every move is a line of its own, ending in a newline.
func (r Run) String() string {
	if slices.ContainsFunc(r, func(move string) bool { return len(move) > 1 }) {
		return strings.Join(r, "\n") + "\n"
	}
	return strings.Join(r, "")
}

// Found is the solution with a winning run.
func Found(moves Run) Solution { return Solution{Verdict: Winnable, Moves: moves} }

// NoWin is the solution when it is certain that no run wins.
func NoWin(reason string) Solution { return Solution{Verdict: Unwinnable, Reason: reason} }

// OutOfTime is the solution when the context ended first.
func OutOfTime() Solution { return Solution{Verdict: GaveUp, Reason: "the search ran out of time"} }

// OutOfRoom is the solution when the search reached its bound.
func OutOfRoom() Solution {
	return Solution{Verdict: GaveUp, Reason: "there are too many possibilities to try them all"}
}

// Ended is the solution for a game that is over.
func Ended(s State) Solution {
	if s.Status == Won {
		return Found(nil)
	}
	return NoWin("the game is already lost")
}
