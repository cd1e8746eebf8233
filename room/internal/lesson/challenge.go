package lesson

import (
	"cmp"
	"errors"
	"fmt"

	"gridroom/engine"
)

// Result is how a step has gone for a group or a student. A challenge has one from the time that it is met.
type Result struct {
	// Choice is the first answer to a homework's question. Its verdict is in the room's results.
	Choice string `json:"choice,omitempty"`
	// Solved stays set, whatever is tried afterwards. Edits and Moves are the best win's.
	Solved bool `json:"solved,omitempty"`
	Edits  int  `json:"edits,omitempty"`
	Moves  int  `json:"moves,omitempty"`
}

// Beats reports whether r is a win, with fewer edits than the other or else fewer moves.
func (r Result) Beats(other Result) bool {
	return r.Solved && (!other.Solved || cmp.Or(r.Edits-other.Edits, r.Moves-other.Moves) < 0)
}

// AtChallenge reports whether the step on show is a challenge.
func (p Place) AtChallenge() bool { return p.Current().Activity == Challenge }

// Allows says why the attempt at a challenge may not have one more command, or returns nil.
func (p Place) Allows(command engine.Command) error {
	limits := p.Current().Limits
	switch {
	case command.Move && limits.Moves != nil && p.Moves >= *limits.Moves:
		return fmt.Errorf("this challenge allows %s, and none is left: start again", counted(*limits.Moves, "move"))
	case command.Move || limits.Edits == nil || p.Edits < *limits.Edits:
		return nil
	case *limits.Edits == 0:
		return errors.New("this challenge allows no edits")
	}
	return fmt.Errorf("this challenge allows %s, and none is left: play on, or start again", counted(*limits.Edits, "edit"))
}

// Count returns the progress after a command of a challenge. If that won it, and
// better than any attempt before, it returns the new result too.
func (p Place) Count(command engine.Command, after engine.Status) (Progress, *Result) {
	if command.Move {
		p.Moves++
	} else {
		p.Edits++
	}
	result := Result{Solved: after == engine.Won, Edits: p.Edits, Moves: p.Moves}
	if result.Beats(p.Results[p.Step]) {
		return p.Progress, &result
	}
	return p.Progress, nil
}

// PutBack is the progress when the board goes back to where it was earlier: the counts go back with it.
func (p Place) PutBack(earlier Progress) Progress {
	p.Edits = earlier.Edits
	p.Moves = earlier.Moves
	return p.Progress
}

func counted(count int, thing string) string {
	if count != 1 {
		thing += "s"
	}
	return fmt.Sprint(count, " ", thing)
}
