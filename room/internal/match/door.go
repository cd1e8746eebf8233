package match

import (
	"context"
	"math/rand/v2"
	"slices"

	"gridroom/engine"
)

// Builders soon close every way but one, and then nothing that they do can score. So on a board of its
// own making the referee keeps them in the game: after a wave that leaves nothing to score, it opens a door.
// That is a short cut, or a way round, which a builder who spots it can turn into points.

const (
	// doorSearches is the most that the referee spends on looking for one door. One that gives up counts as gaveUpCost.
	doorSearches = 150
	gaveUpCost   = 15
	// doorSaves is the most moves that a door should save, so that one which the builders overlook does not end a round at once.
	// If there is no such door, largeDoorSearches more are spent on those that save more.
	doorSaves         = 10
	largeDoorSearches = 30
	// doorReach is how many rows and columns a door may be from the way, and from the edit that it makes possible.
	doorReach = 2
)

// doorSearch is one look for a door.
type doorSearch struct {
	Referee
	dice *rand.Rand
	// left counts the searches that it may still make.
	left int
}

// opening is an edit that gives the runner another way, and saves them so many moves.
type opening struct {
	Ruling
	saved int
	// then is the course as the next wave would find it, with the opening's cell at cell.
	then Course
	cell [2]int
}

// Prospect is what the referee makes of the next wave.
type Prospect struct {
	// Door is nil if there is already something to score, or if it found none.
	Door *Ruling
	// Barren is set if there is no door, and it tried every obstacle on the way and none would score.
	Barren bool
}

// LookAhead sees whether builders can score in a round's next wave, and if not looks for a door. The same dice give the same door.
func (r Referee) LookAhead(ctx context.Context, board engine.State, round *Round, dice *rand.Rand) Prospect {
	search := &doorSearch{r, dice, doorSearches}
	now := Course{board, round.Route}
	then, reached := r.advanced(now, round.WaveAt-round.Moves)
	if !reached {
		return Prospect{Barren: now.Route != ""}
	}
	way := r.walk(then.Board, then.Route)
	if search.canScore(ctx, then, way, MaxPar) {
		return Prospect{}
	}
	triedAll := search.left > 0 && ctx.Err() == nil
	// A door where someone has just built would undo their work, and let them score the same edit again.
	edits := slices.DeleteFunc(r.around(board, way, doorReach, r.rules.Openings, dice), func(edit engine.Command) bool {
		return round.justBuiltOn([2]int(edit.Numbers[:2]))
	})
	door := search.among(ctx, now, round.WaveAt-round.Moves, edits)
	return Prospect{door, door == nil && triedAll}
}

// justBuiltOn reports whether an edit of the last wave landed on a cell.
func (r *Round) justBuiltOn(cell [2]int) bool {
	return slices.ContainsFunc(r.Builds,
		func(built Built) bool { return built.Move == r.MovesAtWave && built.At != nil && *built.At == cell })
}

// among picks a door out of some edits, for the wave that comes after so many more moves.
func (s *doorSearch) among(ctx context.Context, now Course, moves int, edits []engine.Command) *Ruling {
	var large []opening
	for _, edit := range edits {
		switch way, opens := s.open(ctx, now, moves, edit); {
		case !opens:
		case way.saved > doorSaves:
			large = append(large, way)
		case s.makesADoor(ctx, way):
			return &way.Ruling
		}
	}
	// A round that is cut short is still better than a long one with nothing to build.
	s.left = largeDoorSearches
	slices.SortStableFunc(large, func(a, b opening) int { return a.saved - b.saved })
	for _, way := range large {
		if s.makesADoor(ctx, way) {
			return &way.Ruling
		}
	}
	return nil
}

// open plays an edit, and reports whether it costs the runner nothing.
func (s *doorSearch) open(ctx context.Context, now Course, moves int, edit engine.Command) (opening, bool) {
	ruling, err := s.Try(now.Board, now.Route, edit)
	if err != nil {
		return opening{}, false
	}
	// The runner has worked out their next moves. A door must not turn those into wasted ones, or fatal ones.
	then, reached := s.advanced(Course{ruling.Board, now.Route}, moves)
	if !reached {
		return opening{}, false
	}
	then.Route = s.shortest(ctx, then.Board).Moves.String()
	route := now.Route[:moves] + then.Route
	ruling.Solution = engine.Found(engine.RunOf(route))
	for range moves {
		edit = s.rules.Carried(now.Board, edit)
	}
	way := opening{ruling, len(now.Route) - len(route), then, [2]int(edit.Numbers[:2])}
	return way, then.Route != "" && way.saved >= 0
}

// makesADoor reports whether builders could score near an opening, and the runner has no use for it before the next wave.
func (s *doorSearch) makesADoor(ctx context.Context, way opening) bool {
	nearby := Path{way.cell}
	for _, cell := range s.walk(way.then.Board, way.then.Route) {
		if max(cell[0]-way.cell[0], way.cell[0]-cell[0], cell[1]-way.cell[1], way.cell[1]-cell[1]) <= doorReach {
			nearby = append(nearby, cell)
		}
	}
	return s.canScore(ctx, way.then, nearby, way.saved+MaxEditPoints) && len(s.shortest(ctx, way.Board).Moves) == len(way.Moves)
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
		if added := ruling.Added(); err == nil && added > 0 && added <= most {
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

// Open plays the referee's door, if it found one. It takes no turn.
func (t *Table) Open(next Prospect) {
	r := *t.Round
	r.DoorDue, r.Barren = false, next.Barren
	if door := next.Door; door != nil {
		t.adopt(&r, *door)
		r.Door, r.DoorMove = &door.At, r.Moves
	}
	t.Round = &r
}
