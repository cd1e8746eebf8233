package frogger

import (
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
)

const (
	// maxFutureBytes bounds a future's memory.
	maxFutureBytes = 24 << 20
	// phaseBytes is what a phase costs in the map and the slices, besides its text.
	phaseBytes = 64
)

// future numbers the phases that a search meets, and remembers what follows each. A
// phase is all of a position but the frog, and phase 0 is now.
//
// It is kept as text: a byte for how far the rows have shifted, and then each crawler in
// reading order, as a byte that counts its cell in that order and one for its heading.
type future struct {
	moving bool
	// grounds are the rows after each turn, until they come round again.
	grounds [][]string
	phases  []string
	numbers map[string]int32
	// chased is set if a superbug makes each phase depend on where the frog lands. Otherwise one
	// phase follows another whatever the frog does, and next has the answers so far.
	chased bool
	next   []int32
	// crawlers is room for working out one phase.
	crawlers []crawler
}

func newFuture(now scene) *future {
	f := &future{
		moving: now.moving, grounds: groundsOf(now.rows, now.moving), numbers: map[string]int32{},
		chased: slices.ContainsFunc(now.crawlers, crawler.isSuperbug),
	}
	f.number(0, now.crawlers)
	return f
}

// groundsOf lists the rows on each turn from now, until they are as they were.
func groundsOf(rows []string, moving bool) [][]string {
	grounds := [][]string{rows}
	for moving && len(grounds) < size {
		rows = shifted(rows)
		grounds = append(grounds, rows)
	}
	return grounds
}

func indexOf(cell engine.Cell) int { return cell.Row*size + cell.Col }

func cellAt(index int) engine.Cell { return engine.Cell{Row: index / size, Col: index % size} }

// headingMark is added to a heading, to keep its byte apart from those of cells.
const headingMark = 100

// number finds a phase, and adds it if it is new. The crawlers must be in reading order.
func (f *future) number(turn int, crawlers []crawler) int32 {
	text := make([]byte, 1, 2*size*size)
	text[0] = byte(turn % len(f.grounds))
	for _, c := range crawlers {
		text = append(text, byte(indexOf(c.Cell)), byte(headingMark+c.heading))
	}
	phase, known := f.numbers[string(text)]
	if !known {
		phase = int32(len(f.phases))
		f.phases = append(f.phases, string(text))
		f.numbers[f.phases[phase]] = phase
	}
	return phase
}

// turn is how many times the rows have shifted in a phase, leaving out whole rounds.
func (f *future) turn(phase int32) int { return int(f.phases[phase][0]) }

// after is the phase that follows once the frog has landed on a cell. It reports false when the future is full.
func (f *future) after(phase int32, landed engine.Cell) (int32, bool) {
	if int(phase) < len(f.next) {
		return f.next[phase], true
	}
	text := f.phases[phase]
	if len(f.phases)*(phaseBytes+len(text)) > maxFutureBytes {
		return 0, false
	}
	f.crawlers = f.crawlers[:0]
	for i := 1; i < len(text); i += 2 {
		f.crawlers = append(f.crawlers, crawler{Cell: cellAt(int(text[i])), heading: int(text[i+1]) - headingMark})
	}
	r := scene{rows: f.grounds[f.turn(phase)], moving: f.moving, frog: landed, crawlers: f.crawlers}
	r.answer()
	r.sort()
	next := f.number(f.turn(phase)+1, r.crawlers)
	if !f.chased {
		f.next = append(f.next, next)
	}
	return next, true
}

// isDeadly reports whether a cell has water or a crawler in a phase.
func (f *future) isDeadly(phase int32, cell engine.Cell) bool {
	return grid.At(f.grounds[f.turn(phase)], cell) == water || strings.IndexByte(f.phases[phase][1:], byte(indexOf(cell))) >= 0
}
