package maze

import (
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// maxPositions bounds the chart of a level with many monsters. The assignment's maze has 505.
const maxPositions = 20000

// otherKeys take turns as the key that is no move.
var otherKeys = []string{"x", "W", "c", "D", "1", "S", "q", "A"}

// chart is every position that can be reached, the nearest first, and what each key does there.
type chart struct {
	positions []*position
	byKey     map[string]*position
	// whole is set unless the level has too many positions to chart.
	whole bool
}

type position struct {
	// arrival is the last step of a shortest way here, and way has that way's keys.
	arrival judge.Step
	way     []string
	moves   []move
}

// move is one key in one position.
type move struct {
	from *position
	step judge.Step
	// to is nil if the game ends, or goes on beyond the chart.
	to *position
}

func (m move) ends() bool { return m.step.After.Status != engine.Playing }

// positionKey is the same for positions that play alike.
func positionKey(state engine.State) string {
	key := slices.Concat(state.Rows, transcript.Picture(state))
	for _, id := range monstersOf(state) {
		key = append(key, id, state.Pieces[id].Facing, strconv.Itoa(state.Pieces[id].Col))
	}
	return strings.Join(key, "\n")
}

func (a assignment) chart() chart {
	start := &position{arrival: a.start.Step}
	c := chart{positions: []*position{start}, byKey: map[string]*position{positionKey(a.start.After): start}, whole: true}
	for i := 0; i < len(c.positions); i++ { //nolint:intrange // The list grows as it is walked.
		from := c.positions[i]
		for _, key := range append(slices.Clone(judge.Moves), otherKeys[i%len(otherKeys)]) {
			m := move{from: from, step: a.step(from.arrival, key)}
			if !m.ends() {
				m.to = c.reach(m)
			}
			from.moves = append(from.moves, m)
		}
	}
	return c
}

// reach is the position that a move leads to, which it adds if it is new.
func (c *chart) reach(m move) *position {
	key := positionKey(m.step.After)
	switch {
	case c.byKey[key] != nil:
	case len(c.positions) == maxPositions:
		c.whole = false
	default:
		c.byKey[key] = &position{arrival: m.step, way: append(slices.Clip(m.from.way), m.step.Command)}
		c.positions = append(c.positions, c.byKey[key])
	}
	return c.byKey[key]
}

// caseFor plays a move by a shortest way, and then one more key. That shows whether the
// game has ended when it should, or else ends it.
func (a assignment) caseFor(m move) judge.Case {
	c := judge.Case{Commands: m.from.way}.Then(m.step.Command)
	if !m.ends() {
		return c.Then(otherKeys[0])
	}
	return c.Then(a.encore(m.step))
}

// encore is a key that a program would play if it missed the end of the game.
func (a assignment) encore(last judge.Step) string {
	last.After.Status = engine.Playing
	open := "w"
	for _, key := range judge.Moves {
		if a.step(last, key).After.Status == engine.Playing {
			return key
		}
		if isOpen(transcript.Board(last.After.Rows), judge.Toward(judge.Player(last.After), key)) {
			open = key
		}
	}
	return open
}

// walks play between them every move that does not end the game, as far as so many
// walks of a certain length can. They also catch a program that remembers more than
// the position. It reports whether every such move was played.
func (c chart) walks(most int) (cases []judge.Case, all bool) {
	const length = 100
	played := map[*move]bool{}
	for {
		var keys []string
		for at := c.positions[0]; len(keys) < length; {
			route := routeToUnplayed(at, played)
			if route == nil {
				break
			}
			for _, m := range route {
				played[m] = true
				keys = append(keys, m.step.Command)
				at = m.to
			}
		}
		if keys == nil || len(cases) == most {
			return cases, keys == nil
		}
		cases = append(cases, judge.Case{Commands: append(keys, otherKeys[0])})
	}
}

// routeToUnplayed is a shortest run of moves that ends with a new one, or nil.
func routeToUnplayed(from *position, played map[*move]bool) []*move {
	cameBy := map[*position]*move{from: nil}
	for queue := []*position{from}; len(queue) > 0; queue = queue[1:] {
		for i := range queue[0].moves {
			m := &queue[0].moves[i]
			if m.to == nil {
				continue
			}
			if !played[m] {
				var route []*move
				for ; m != nil; m = cameBy[m.from] {
					route = append(route, m)
				}
				slices.Reverse(route)
				return route
			}
			if _, seen := cameBy[m.to]; !seen {
				cameBy[m.to] = m
				queue = append(queue, m.to)
			}
		}
	}
	return nil
}
