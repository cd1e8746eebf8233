package frogger

import (
	"math"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
	"gridroom/engine/internal/quiz"
)

// slip is one way to get a move of the fourth stage wrong. Its move stands in for the scene's.
type slip struct {
	rule string
	move func(*scene, grid.Direction)
}

// isStageFour reports whether a move needs the rules of the moving river or the superbug.
func isStageFour(s engine.State) bool { return isMoving(s) || countSuperbugs(s) > 0 }

// riverMistakes are the wrong results of a move in the fourth stage. Those of a superbug
// come first, since few boards have one unless the question is about it.
func riverMistakes(s engine.State, direction grid.Direction) (mistakes quiz.Mistakes) {
	var slips []slip
	if countSuperbugs(s) > 0 {
		slips = superbugSlips
	}
	if isMoving(s) {
		slips = slices.Concat(slips, currentSlips)
	}
	for _, slip := range slips {
		result, _ := judge(slipped(s, direction, slip.move), nil)
		mistakes.Add(slip.rule, result)
	}
	// A program may also forget to judge the frog's cell.
	unjudged := slipped(s, direction, (*scene).move)
	if _, events := hop(s, direction); len(events) > 1 {
		rules := map[string]string{"won": "win-lily-pad", "drowned": "water-costs-life", "bitten": "bug-bite"}
		rule := rules[events[1].Type]
		if superbugAt(unjudged, grid.Player(unjudged)) {
			rule = "superbug-bite"
		}
		mistakes.Add(rule, unjudged)
	}
	return mistakes
}

// slipped plays a move in some way, and does not judge the frog's cell.
func slipped(s engine.State, direction grid.Direction, move func(*scene, grid.Direction)) engine.State {
	s, _ = grid.Turn(s, direction)
	r := sceneOf(s)
	move(&r, direction)
	return r.onto(s)
}

// currentSlips are in the order of how much they teach. Each that is about an edge is the true move anywhere else.
var currentSlips = []slip{
	{"river-frog-edge", shifting(func(r *scene, before scene) { r.frog = drifted(before.frog, current(before.frog.Row)) })},
	{"river-carries-frog", shifting(func(r *scene, before scene) { r.frog = before.frog })},
	{"river-wrap", shifting(loseWhatWraps)},
	{"river-direction", shifting(shiftBackwards)},
	{"river-carries-bugs", shifting(func(r *scene, before scene) { r.crawlers = before.crawlers })},
	{"river-order", func(r *scene, direction grid.Direction) {
		r.shift()
		r.frog = landing(r.rows, r.frog, direction)
		r.sort()
		r.crawl(chase)
	}},
	{"river-order", func(r *scene, direction grid.Direction) {
		r.frog = landing(r.rows, r.frog, direction)
		r.shift()
		r.sort()
		r.crawl(chase)
	}},
	{"river-edge-hop", func(r *scene, direction grid.Direction) {
		r.moving = landing(r.rows, r.frog, direction) != r.frog
		r.move(direction)
	}},
	{"river-shift", shifting(func(r *scene, before scene) { *r = before })},
}

// shifting is the true move, whose shift is then spoilt. before is the scene just before the shift.
func shifting(spoil func(r *scene, before scene)) func(*scene, grid.Direction) {
	return func(r *scene, direction grid.Direction) {
		r.frog = landing(r.rows, r.frog, direction)
		r.crawl(chase)
		before := *r
		before.crawlers = slices.Clone(r.crawlers)
		r.shift()
		spoil(r, before)
	}
}

// inlet is the cell by which a row's ground comes back onto the board.
func inlet(row int) engine.Cell {
	if current(row) < 0 {
		return engine.Cell{Row: row, Col: size - 1}
	}
	return engine.Cell{Row: row}
}

func loseWhatWraps(r *scene, _ scene) {
	for row := 1; row < bankRow; row++ {
		r.rows = grid.With(r.rows, inlet(row), water)
	}
	r.crawlers = slices.DeleteFunc(r.crawlers, func(c crawler) bool { return c.Cell == inlet(c.Row) })
}

// shiftBackwards goes all but once round, which is one cell the other way.
func shiftBackwards(r *scene, before scene) {
	for range size - 2 {
		r.shift()
	}
	r.frog.Col = min(max(before.frog.Col-current(before.frog.Row), 0), size-1)
}

// superbugSlips are in the order of how particular they are, so that the first to
// change a superbug's step names the rule that decides it.
var superbugSlips = []slip{
	{"superbug-order", reordered(func(a, b crawler) int { return a.heading*a.heading - b.heading*b.heading })},
	{"superbug-order", reordered(func(a, b crawler) int { return b.heading*b.heading - a.heading*a.heading })},
	{"superbug-blocks-bug", crawlThroughSuperbugs},
	{"superbug-tie", chasing(func(from, frog engine.Cell, free patrol.Ground) engine.Cell {
		order := slices.Clone(chaseOrder)
		slices.Reverse(order)
		return nearest(from, order, free, func(cell engine.Cell) int { return squaredDistance(cell, frog) })
	})},
	{"superbug-stays", chasing(func(from, frog engine.Cell, free patrol.Ground) engine.Cell {
		return nearest(from, chaseOrder, free, func(cell engine.Cell) int {
			if cell == from {
				return math.MaxInt
			}
			return squaredDistance(cell, frog)
		})
	})},
	{"superbug-blocked", chaseOverAnything},
	{"superbug-chase", func(r *scene, direction grid.Direction) {
		left := r.frog
		chasing(func(from, _ engine.Cell, free patrol.Ground) engine.Cell { return chase(from, left, free) })(r, direction)
	}},
	{"superbug-chase", chasing(func(from, _ engine.Cell, _ patrol.Ground) engine.Cell { return from })},
	{"superbug-distance", chasing(func(from, frog engine.Cell, free patrol.Ground) engine.Cell {
		return nearest(from, chaseOrder, free, func(cell engine.Cell) int { return int(math.Sqrt(float64(squaredDistance(cell, frog)))) })
	})},
}

// chasing is the move with another way to chase.
func chasing(chase chaser) func(*scene, grid.Direction) {
	return func(r *scene, direction grid.Direction) {
		r.frog = landing(r.rows, r.frog, direction)
		r.crawl(chase)
		r.shift()
	}
}

// reordered is the move with one kind of crawler stepping before the other.
func reordered(compare func(a, b crawler) int) func(*scene, grid.Direction) {
	return func(r *scene, direction grid.Direction) {
		slices.SortStableFunc(r.crawlers, compare)
		r.move(direction)
	}
}

// crawlThroughSuperbugs has the bugs step as if there were no superbug.
func crawlThroughSuperbugs(r *scene, direction grid.Direction) {
	bugs := *r
	bugs.crawlers = slices.DeleteFunc(slices.Clone(r.crawlers), crawler.isSuperbug)
	bugs.move(direction)
	r.move(direction)
	r.crawlers = trampling(bugs.crawlers, superbugsOf(r.crawlers))
}

// chaseOverAnything lets a superbug step anywhere in the river.
func chaseOverAnything(r *scene, direction grid.Direction) {
	chasing(func(from, frog engine.Cell, _ patrol.Ground) engine.Cell {
		return chase(from, frog, func(cell engine.Cell) bool { return grid.At(shores, cell) == water && inRiver(cell.Row) })
	})(r, direction)
	r.crawlers = trampling(superbugsOf(r.crawlers), r.crawlers)
}

func superbugsOf(crawlers []crawler) []crawler {
	return slices.DeleteFunc(slices.Clone(crawlers), func(c crawler) bool { return !c.isSuperbug() })
}

// trampling adds to some crawlers those others that are not beneath one, as an array holds only one in a cell.
func trampling(above, others []crawler) []crawler {
	for _, other := range others {
		if !slices.ContainsFunc(above, func(c crawler) bool { return c.Cell == other.Cell }) {
			above = append(above, other)
		}
	}
	return above
}

// crawled is a position after a step of the bugs that no move led to.
func crawled(s engine.State) engine.State {
	r := sceneOf(s)
	r.crawl(chase)
	return r.onto(s)
}

// modeMistakes are those of a program that takes the switch for a move.
func modeMistakes(s engine.State, c engine.Command) (mistakes quiz.Mistakes) {
	next, _, refusal := switchMode(s, c.Numbers[0])
	if refusal != nil {
		mistakes.Add("mode-unchanged", withMoving(s, !isMoving(s)))
	}
	r := sceneOf(withMoving(s, true))
	r.shift()
	mistakes.Add("mode-switch", r.onto(next))
	mistakes.Add("mode-switch", crawled(next))
	return mistakes
}

// riverFates are the fates of the pieces in a move of the fourth stage, given the frog's.
func riverFates(s engine.State, direction grid.Direction, frog engine.Fate) []engine.Fate {
	truth := slipped(s, direction, (*scene).move)
	var superbugs, wrapping, others []engine.Fate
	hard, plain := patrol.Fates(cast.Kind, s.Pieces, afloat(s.Rows))
	for _, fate := range slices.Concat(hard, plain) {
		end := truth.Pieces[fate.Piece]
		decides := slices.IndexFunc(superbugSlips, func(slip slip) bool {
			return slipped(s, direction, slip.move).Pieces[fate.Piece].Cell != end.Cell
		})
		switch {
		case decides >= 0:
			superbugs = append(superbugs, engine.Fate{Piece: fate.Piece, Rule: superbugSlips[decides].rule})
		case end.Glyph[0] == superbug:
			superbugs = append(superbugs, engine.Fate{Piece: fate.Piece, Rule: "superbug-stays"})
		case isMoving(s) && end.Cell == inlet(end.Row):
			wrapping = append(wrapping, engine.Fate{Piece: fate.Piece, Rule: "river-carries-bugs"})
		case isMoving(s):
			others = append(others, engine.Fate{Piece: fate.Piece, Rule: "river-carries-bugs"})
		default:
			others = append(others, fate)
		}
	}
	if frog.Rule == "move-hop" || frog.Rule == "move-edge" {
		return slices.Concat(superbugs, wrapping, others, []engine.Fate{frog})
	}
	return slices.Concat(superbugs, wrapping, []engine.Fate{frog}, others)
}
