package check

import (
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// longWalks is how many games wander, to catch a program that remembers more than the position.
const longWalks = 40

var mazePlan = plan{
	// After these keys the next "w" loses, so that a program which repeats its last
	// key at the end of the input, as the lab's skeleton does, ends as it should.
	search: searchMaze, last: judge.Case{Commands: []string{"d", "d", "d", "w"}}, filler: "w",
	steady: judge.Case{Commands: []string{"d", "d", "a"}}, rhythm: "unknown-key",
	features: []string{"move-step", "wall-loses", "win-exit", "monster-step", "sight-loses", "sight-slays"},
	// The assignment's maze has one monster, in a row with no item.
	unreachable: []string{"monster-meets-monster", "monster-stuck", "monster-order", "monster-over-items"},
}

// otherKeys take turns as the key that is no move.
var otherKeys = []string{"x", "W", "c", "D", "1", "S", "q", "A"}

// searchMaze tries every key from every position, each by a shortest way there.
func searchMaze(s *session) {
	cases, kinds, positions := s.mazeCases()
	// One case of each kind goes first, in case time runs out.
	var tour []judge.Case
	toured := map[string]bool{}
	for i, c := range cases {
		if !toured[kinds[i]] {
			toured[kinds[i]], tour = true, append(tour, c)
		}
	}
	if !s.examineAll("Each rule", tour) {
		return
	}
	if s.Games > 0 && s.Games < len(cases) {
		var sample []judge.Case
		for i := range s.Games {
			sample = append(sample, cases[i*len(cases)/s.Games])
		}
		s.examineAll("Some keys from some positions", sample)
		return
	}
	if !s.examineAll("Every key from every position", cases) {
		return
	}
	s.exhaustive = true
	if len(s.mistakes) == 0 {
		s.note(fmt.Sprintf("The check was complete: every key was tried from each of the maze's %d positions.", positions))
	} else {
		s.note(fmt.Sprintf("The check was complete: every key was tried from each of the maze's %d positions, as far as the mistakes allow.", positions))
	}
	s.examineAll("Long walks", s.mazeWalks())
}

func (s *session) mazeStart() engine.State { return s.judge.Replay(judge.Case{})[0].After }

// positionKey is the same for positions that play alike.
func positionKey(state engine.State) string {
	return fmt.Sprint(state.Pieces, state.Flags)
}

// mazeCases are in order of length, each with the kind of its last step.
func (s *session) mazeCases() (cases []judge.Case, kinds []string, positions int) {
	type position struct {
		state engine.State
		keys  []string
	}
	queue := []position{{state: s.mazeStart()}}
	seen := map[string]bool{positionKey(queue[0].state): true}
	for i := 0; i < len(queue); i++ {
		for _, key := range append(slices.Clone(judge.Moves), otherKeys[i%len(otherKeys)]) {
			step, keys := judge.MazeStep(s.game, queue[i].state, key), append(slices.Clone(queue[i].keys), key)
			switch id := positionKey(step.After); {
			case step.After.Status != engine.Playing:
				keys = append(keys, s.encore(step))
			case !seen[id]:
				// The cases from there play this key on their way.
				seen[id], queue = true, append(queue, position{step.After, keys})
				continue
			}
			cases, kinds = append(cases, judge.Case{Commands: keys}), append(kinds, kindOfStep(step))
		}
	}
	return cases, kinds, len(queue)
}

// kindOfStep is the same for steps that a program is likely to get right or wrong together.
func kindOfStep(step judge.Step) string {
	if rule := step.Rules[0]; rule == "edge-loses" || strings.HasPrefix(rule, "sight-") {
		return fmt.Sprint(rule, step.After.Pieces[engine.Player].Cell)
	}
	return fmt.Sprint(step.Rules, step.Command)
}

// encore is a key that a program would play if it missed the end of the game.
func (s *session) encore(last judge.Step) string {
	state := last.After
	state.Status = engine.Playing
	open := "w"
	for _, key := range judge.Moves {
		if judge.MazeStep(s.game, state, key).After.Status == engine.Playing {
			return key
		}
		if glyph := transcript.Board(state.Rows).At(judge.Toward(state.Pieces[engine.Player].Cell, key)); glyph != '#' && glyph != 0 {
			open = key
		}
	}
	return open
}

// mazeWalks wander safely for a while, and then win by the solver's way.
func (s *session) mazeWalks() (cases []judge.Case) {
	for range longWalks {
		var c judge.Case
		state, key := s.mazeStart(), "d"
		for range 300 {
			if s.dice.IntN(3) == 0 {
				key = judge.Moves[s.dice.IntN(4)]
			}
			if next := judge.MazeStep(s.game, state, key).After; next.Status == engine.Playing {
				state, c.Commands = next, append(c.Commands, key)
			}
		}
		for _, key := range engine.Solve(s.runner.ctx, s.game, state).Moves.String() {
			c.Commands = append(c.Commands, string(key))
		}
		cases = append(cases, c)
	}
	return cases
}
