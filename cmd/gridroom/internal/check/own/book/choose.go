package book

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/engine"
)

const (
	// maxBasic bounds the games that each show one effect in the shortest way found.
	maxBasic = 70
	// leastFurther is how many more there are, however many examples a game has.
	leastFurther = 60
	// encores follow the end of a game, and show whether a program goes on.
	encores = 2
)

// choice is the games that have been chosen so far.
type choice struct {
	games []sighting
	// shown has the earliest stage at which they show each sign.
	shown map[string]int
}

func whole(f *find) sighting { return sighting{f, len(f.events) - 1} }

func (c *choice) add(s sighting) {
	if slices.ContainsFunc(c.games, func(other sighting) bool { return other.input().Text() == s.input().Text() }) {
		return
	}
	c.games = append(c.games, s)
	for _, sign := range s.signs {
		if sign.turn <= s.turn && c.lacks(sign.name, s.stages[sign.turn]) {
			c.shown[sign.name] = s.stages[sign.turn]
		}
	}
}

func (c *choice) lacks(name string, stage int) bool {
	shown, known := c.shown[name]
	return !known || shown > stage
}

// choose takes the set-ups, the examples, the shortest way to each effect, and then whichever games add the most.
func (m *maker) choose() []sighting {
	c := &choice{shown: map[string]int{}}
	for _, f := range m.setups {
		c.add(whole(f))
	}
	setups := len(c.games)
	for _, f := range m.examples {
		c.add(whole(f))
	}
	var basics []sighting
	for _, name := range m.effects {
		basics = append(basics, m.best[name])
	}
	slices.SortStableFunc(basics, compareSightings)
	for _, s := range basics {
		if len(c.games) < len(m.setups)+len(m.examples)+maxBasic {
			c.add(s)
		}
	}
	further := cmp.Or(m.order.Games, max(check.FixedGames-len(c.games), leastFurther))
	left := slices.Clone(m.finds)
	for ; further > 0 && len(left) > 0; further-- {
		// Each stage has its turn, lest the games of the last, which show the most, crowd out the rest.
		stage := m.order.Stage - further%m.order.Stage
		gains := make([]int, len(left))
		for i, f := range left {
			for _, sign := range f.signs {
				if c.lacks(sign.name, f.stages[sign.turn]) {
					gains[i] += weight(sign, f.stages[len(f.stages)-1] <= stage)
				}
			}
		}
		most := slices.Index(gains, slices.Max(gains))
		c.add(whole(left[most]))
		left = slices.Delete(left, most, most+1)
	}
	slices.SortStableFunc(c.games[setups:], compareSightings)
	slices.SortStableFunc(c.games[1:], func(a, b sighting) int { return a.stage() - b.stage() })
	return c.games
}

func weight(s sign, inStage bool) int {
	weight := 1
	if s.basic {
		weight = 20
	}
	if inStage {
		weight *= 4
	}
	return weight
}

func compareSightings(a, b sighting) int {
	return cmp.Or(a.stage()-b.stage(), min(a.turn, 1)-min(b.turn, 1), a.input().Size()-b.input().Size())
}

// bind plays the chosen games once more, to their ends, and makes sure that they go as before.
func (m *maker) bind(chosen []sighting) {
	for _, s := range chosen {
		in := s.input()
		if s.turn == len(s.events)-1 && s.status != engine.Playing {
			in = in.Then(slices.Repeat([]string{m.Filler()}, encores)...)
		}
		if m.err != nil {
			return
		}
		var game reference.Game
		game, m.err = m.program.PlayAnew(m.ctx, in)
		switch {
		case m.err != nil || game.Fault != "":
		case strings.HasPrefix(game.Output(), strings.Join(s.Printed[:s.turn+1], "")):
			m.book.Games = append(m.book.Games, game)
		default:
			const why = "%w, or reads memory that it has not set: it printed two different things for %.200q"
			m.err = fmt.Errorf(why, reference.ErrRandom, in.Text())
		}
	}
}
