package match

import (
	"context"
	"math/rand/v2"

	"gridroom/engine"
)

// Builders soon close every way but one, and then nothing that they do can score. So on a board of its
// own making the referee keeps them in the game: after a wave that leaves nothing to score, it opens a door.
// That is a short cut, or a way round, which a builder who spots it can turn into points.

const (
	// doorSearches is the most that the referee spends on looking for one door. One that gives up counts as gaveUpCost.
	doorSearches = 150
	gaveUpCost   = 15
	// doorSaves is the most moves that a door may save, so that none which the builders overlook ends a round at once.
	doorSaves = 10
	// doorReach is how many rows and columns from a door the referee looks for the edit that it makes possible.
	doorReach = 2
)

// doorSearch is one look for a door.
type doorSearch struct {
	Referee
	dice *rand.Rand
	// left counts the searches that it may still make.
	left int
}

// Door picks a door for the wave that comes after so many more moves. It is nil if there is already
// something to score, or if it finds none. The same dice give the same door.
func (r Referee) Door(ctx context.Context, now Course, moves int, dice *rand.Rand) *Ruling {
	search := &doorSearch{r, dice, doorSearches}
	then, reached := r.advanced(now, moves)
	if !reached || search.canScore(ctx, then, r.walk(then.Board, then.Route), MaxPar) {
		return nil
	}
	for _, door := range r.around(now.Board, r.walk(then.Board, then.Route), 2, r.rules.Openings, dice) {
		if ruling, good := search.try(ctx, now, moves, door); good {
			return &ruling
		}
	}
	return nil
}

// try reports whether an edit makes a good door.
func (s *doorSearch) try(ctx context.Context, now Course, moves int, door engine.Command) (Ruling, bool) {
	ruling, err := s.Try(now.Board, now.Route, door)
	if err != nil {
		return ruling, false
	}
	// The runner has worked out their next moves. A door must not turn those into wasted ones, or fatal ones.
	then, reached := s.advanced(Course{ruling.Board, now.Route}, moves)
	if !reached {
		return ruling, false
	}
	then.Route = s.shortest(ctx, then.Board).Moves.String()
	route := now.Route[:moves] + then.Route
	saved := len(now.Route) - len(route)
	if then.Route == "" || saved < 0 || saved > doorSaves {
		return ruling, false
	}
	var nearby Path
	for _, cell := range s.walk(then.Board, then.Route) {
		if max(cell[0]-ruling.At[0], ruling.At[0]-cell[0], cell[1]-ruling.At[1], ruling.At[1]-cell[1]) <= doorReach {
			nearby = append(nearby, cell)
		}
	}
	ruling.Solution = engine.Found(engine.RunOf(route))
	return ruling, s.canScore(ctx, then, nearby, saved+MaxEditPoints) && len(s.shortest(ctx, ruling.Board).Moves) == len(route)
}

// shortest gives up at once when the searches are spent.
func (s *doorSearch) shortest(ctx context.Context, board engine.State) engine.Solution {
	if s.left <= 0 || ctx.Err() != nil {
		return engine.OutOfTime()
	}
	solution := s.Shortest(ctx, board)
	s.left--
	if solution.Verdict == engine.GaveUp {
		s.left -= gaveUpCost
	}
	return solution
}

// canScore reports whether an obstacle on one of some cells adds moves, and no more than most.
func (s *doorSearch) canScore(ctx context.Context, course Course, cells Path, most int) bool {
	for _, obstacle := range s.around(course.Board, cells, 0, s.rules.Obstacles, s.dice) {
		ruling, err := s.Try(course.Board, course.Route, obstacle)
		if err != nil {
			continue
		}
		ruling, err = ruling.Settled(s.shortest(ctx, ruling.Board))
		if added := ruling.Added(course.Route); err == nil && added > 0 && added <= most {
			return true
		}
	}
	return false
}

// advanced is a course after the first moves of its route. It reports false if the game ends by then.
func (r Referee) advanced(course Course, moves int) (Course, bool) {
	for ; moves > 0 && course.Route != ""; moves-- {
		command, _ := r.game.Parse(course.Route[:1])
		after, _, err := r.game.Step(course.Board, command)
		if err != nil {
			return course, false
		}
		course = Course{after, course.Route[1:]}
	}
	return course, course.Route != ""
}

// NeedsDoor reports whether the referee has yet to look for one.
func (r *Round) NeedsDoor() bool { return r.Phase == Run && r.DoorDue }

// Open plays the referee's door, or with nil notes that there is none. It takes no turn.
func (t *Table) Open(door *Ruling) {
	r := *t.Round
	r.DoorDue = false
	if door != nil {
		t.adopt(&r, *door)
		r.Door, r.DoorMove = &door.At, r.Moves
	}
	t.Round = &r
}
