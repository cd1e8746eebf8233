package frogger

import (
	"maps"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

// movingFlag is the stat that is set in the assignment's game mode. A still river
// has no such stat, so its positions are those that earlier releases stored.
const movingFlag = "moving"

func isMoving(s engine.State) bool { return s.Flags[movingFlag] }

func withMoving(s engine.State, moving bool) engine.State {
	s.Flags = nil
	if moving {
		s.Flags = map[string]bool{movingFlag: true}
	}
	return s
}

// crawler is a bug or a superbug.
type crawler struct {
	id string
	engine.Cell
	// heading is -1 for left, 1 for right, and 0 for a superbug, which has none.
	heading int
}

func (c crawler) isSuperbug() bool { return c.heading == 0 }

// scene is the part of a position that a move changes, in a form that is quick to
// change. The rules of a move are written once, here: Step, the solver and the
// tutor's mistakes all use them.
type scene struct {
	rows   []string
	moving bool
	frog   engine.Cell
	// crawlers are in reading order until they crawl.
	crawlers []crawler
}

func sceneOf(s engine.State) scene {
	r := scene{rows: s.Rows, moving: isMoving(s), frog: grid.Player(s)}
	for _, id := range patrol.InOrder(s.Pieces) {
		c := crawler{id: id, Cell: s.Pieces[id].Cell}
		switch s.Pieces[id].Facing {
		case patrol.Left:
			c.heading = -1
		case patrol.Right:
			c.heading = 1
		}
		r.crawlers = append(r.crawlers, c)
	}
	return r
}

// onto is s with the scene's rows and pieces.
func (r *scene) onto(s engine.State) engine.State {
	s.Rows = r.rows
	s.Pieces = make(map[string]engine.Piece, len(r.crawlers)+1)
	s.Pieces[engine.Player] = engine.Piece{Glyph: string(frog), Cell: r.frog}
	for _, c := range r.crawlers {
		switch c.heading {
		case -1:
			s.Pieces[c.id] = engine.Piece{Glyph: string(bug), Cell: c.Cell, Facing: patrol.Left}
		case 1:
			s.Pieces[c.id] = engine.Piece{Glyph: string(bug), Cell: c.Cell, Facing: patrol.Right}
		default:
			s.Pieces[c.id] = engine.Piece{Glyph: string(superbug), Cell: c.Cell}
		}
	}
	return s
}

// move is all of a move but the judging of the frog's cell.
func (r *scene) move(direction grid.Direction) {
	r.frog = landing(r.rows, r.frog, direction)
	r.answer()
}

// answer is what the river does once the frog has landed.
func (r *scene) answer() {
	r.crawl(chase)
	r.shift()
}

// chaser chooses a superbug's step among the free cells.
type chaser func(from, frog engine.Cell, free patrol.Ground) engine.Cell

// crawl steps each crawler once, in order, so that each finds the earlier ones already moved.
func (r *scene) crawl(chase chaser) {
	var taken [size][size]bool
	for _, c := range r.crawlers {
		taken[c.Row][c.Col] = true
	}
	isAfloat := afloat(r.rows)
	free := func(cell engine.Cell) bool { return isAfloat(cell) && !taken[cell.Row][cell.Col] }
	for i, c := range r.crawlers {
		moved := &r.crawlers[i]
		if c.isSuperbug() {
			moved.Cell = chase(c.Cell, r.frog, free)
		} else {
			moved.Cell, moved.heading = patrol.Pace(c.Cell, c.heading, free)
		}
		taken[c.Row][c.Col] = false
		taken[moved.Row][moved.Col] = true
	}
}

// sort puts the crawlers back in reading order.
func (r *scene) sort() {
	slices.SortFunc(r.crawlers, func(a, b crawler) int { return indexOf(a.Cell) - indexOf(b.Cell) })
}

// chaseOrder is how a superbug settles ties: up, left, right, down.
var chaseOrder = []grid.Direction{grid.Directions[0], grid.Directions[1], grid.Directions[3], grid.Directions[2]}

func chase(from, frog engine.Cell, free patrol.Ground) engine.Cell {
	return nearest(from, chaseOrder, free, func(cell engine.Cell) int { return squaredDistance(cell, frog) })
}

// nearest is the first free step with the least distance, or from itself if no step has less.
func nearest(from engine.Cell, order []grid.Direction, free patrol.Ground, distance func(engine.Cell) int) engine.Cell {
	best := from
	for _, direction := range order {
		if to := direction.From(from); free(to) && distance(to) < distance(best) {
			best = to
		}
	}
	return best
}

// squaredDistance puts cells in the order of their exact distances, with no rounding.
func squaredDistance(a, b engine.Cell) int {
	return (a.Row-b.Row)*(a.Row-b.Row) + (a.Col-b.Col)*(a.Col-b.Col)
}

// shift moves each row of a moving river one cell along, with all that is on it.
func (r *scene) shift() {
	if !r.moving {
		return
	}
	r.rows = shifted(r.rows)
	for i, c := range r.crawlers {
		r.crawlers[i].Cell = drifted(c.Cell, current(c.Row))
	}
	r.frog = carried(r.frog, r.moving)
}

// current is the way that a row of a moving river goes: -1 for left, 1 for right, and 0 for the shores.
func current(row int) int {
	switch {
	case !inRiver(row):
		return 0
	case row%2 == 1:
		return -1
	}
	return 1
}

func shifted(rows []string) []string {
	rows = slices.Clone(rows)
	for row, glyphs := range rows {
		first := drifted(engine.Cell{}, -current(row)).Col
		rows[row] = glyphs[first:] + glyphs[:first]
	}
	return rows
}

// drifted is the cell some columns on, going round from one side of the board to the other.
func drifted(cell engine.Cell, columns int) engine.Cell {
	cell.Col = (cell.Col + columns + size) % size
	return cell
}

// carried is where the frog's row takes it. Unlike all else, the frog stops at an edge.
func carried(frog engine.Cell, moving bool) engine.Cell {
	if moving {
		frog.Col = min(max(frog.Col+current(frog.Row), 0), size-1)
	}
	return frog
}

func superbugAt(s engine.State, cell engine.Cell) bool {
	return slices.Contains(slices.Collect(maps.Values(s.Pieces)), engine.Piece{Glyph: string(superbug), Cell: cell})
}

func countSuperbugs(s engine.State) (count int) {
	for _, piece := range s.Pieces {
		if piece.Glyph[0] == superbug {
			count++
		}
	}
	return count
}
