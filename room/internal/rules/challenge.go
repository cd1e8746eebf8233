package rules

import (
	"strconv"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/protocol"
)

var errNoHints = forbid("there are no hints in a challenge")

// startChallenge sends off whoever is here, who may be nobody: the lesson must go
// on when a teacher rehearses it alone.
func (t *Turn) startChallenge(size int) *protocol.Error {
	if refusal := checkGroupSize(size); refusal != nil {
		return refusal
	}
	number := t.State.Study.Progress.Step
	position, refusal := t.setStepBoard(number)
	if refusal != nil {
		return refusal
	}
	t.finishActivity()
	t.study().Challenges = map[uint64]model.Challenge{t.Seq: {Step: number}}
	return t.sendOff(t.students(), size, position)
}

// endChallenge goes with the closing of a breakout.
func (t *Turn) endChallenge() {
	if challenge, is := t.State.Study.Challenges[t.State.Breakout.ID]; is {
		challenge.GroupOf = t.State.GroupOf
		t.study().Challenges = map[uint64]model.Challenge{t.State.Breakout.ID: challenge}
	}
}

// challengeIsOnShow reports whether breakouts opened now would be taken for the step's challenge.
func (t *Turn) challengeIsOnShow() bool {
	if t.State.Next() != model.NextStart {
		return false
	}
	position, refusal := t.Games.StepBoard(t.State.Lesson(), t.State.Study.Progress.Step)
	return refusal == nil && model.Fingerprint(position) == model.Fingerprint(t.State.Game)
}

// groupStudy is a new group's part in its class's lesson.
func groupStudy(class *model.State) model.Study {
	study := model.Study{Progress: model.Progress{Step: class.Study.Challenges[class.Breakout.ID].Step}}
	if class.SetsHomework() {
		study.Progress = model.Progress{Step: 1, Reached: 1}
	}
	if step := study.Progress.Step; step > 0 && class.Lesson().Step(step).Activity == lesson.Challenge {
		study.Results = map[int]model.Result{step: {}}
	}
	return study
}

// checkLimits refuses a command that the attempt at a challenge has no more of.
func (t *Turn) checkLimits(command engine.Command) *protocol.Error {
	if !t.State.InChallenge() || !t.playing() {
		return nil
	}
	limits, used := t.State.Step().Limits, t.State.Study.Progress
	switch {
	case command.Move && limits.Moves != nil && used.Moves >= *limits.Moves:
		return refuse("this challenge allows %s, and none is left: start again", counted(*limits.Moves, "move"))
	case command.Move || limits.Edits == nil || used.Edits < *limits.Edits:
		return nil
	case *limits.Edits == 0:
		return refuse("this challenge allows no edits")
	}
	return refuse("this challenge allows %s, and none is left: play on, or start again", counted(*limits.Edits, "edit"))
}

func counted(count int, thing string) string {
	if count != 1 {
		thing += "s"
	}
	return strconv.Itoa(count) + " " + thing
}

// judge counts a command of a challenge, and remembers a win unless an earlier one was as good.
func (t *Turn) judge(command engine.Command, after engine.State) {
	used := t.State.Study.Progress
	if command.Move {
		used.Moves++
	} else {
		used.Edits++
	}
	t.study().Progress = &used
	result := model.Result{Solved: after.Status == engine.Won, Edits: used.Edits, Moves: used.Moves}
	if result.Beats(t.State.Study.Results[used.Step]) {
		t.study().Results = map[int]model.Result{used.Step: result}
	}
}

// resetAttempt goes with a board that is put back: the counts become what they were then.
func (t *Turn) resetAttempt(then model.Progress) {
	if t.State.InChallenge() {
		used := t.State.Study.Progress
		used.Edits, used.Moves = then.Edits, then.Moves
		t.study().Progress = &used
	}
}

// mayWatch keeps a group's work in a lesson from those who could copy it. Homework
// is closed even to hosts, since a report shows no names unless the students were told.
func mayWatch(state *model.State, member string) *protocol.Error {
	switch class := state.Class; {
	case state.IsHomework() && class.GroupOf[member] != state.Identity.Group:
		return forbid("this is someone else's homework")
	case state.IsHomework() || !state.InChallenge() || !state.ClassIsOut() || state.RoleOf(member) != model.Spectator:
	case class.Breakout.Spotlight != (identity.Code{Room: state.Identity.Parent, Breakout: class.Breakout.ID, Group: state.Identity.Group}.String()):
		return forbid("another group's board stays hidden until the challenge is over")
	}
	return nil
}
