package lessons

import (
	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/breakouts"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// ErrNoHints refuses a hint in a challenge.
var ErrNoHints = draft.Forbid("there are no hints in a challenge")

// startChallenge sends off whoever is here, who may be nobody: the lesson must go
// on when a teacher rehearses it alone.
func startChallenge(d *draft.Draft, size int) *protocol.Error {
	place := d.State.Lesson
	position, refusal := putUpStep(d, place.Step)
	if refusal != nil {
		return refusal
	}
	students := breakouts.Students(d)
	if refusal := breakouts.SendOff(d, students, size, position); refusal != nil {
		return refusal
	}
	for _, student := range students {
		people.NoteStudent(d, student)
	}
	change(d).Progress = new(place.Finish())
	change(d).Challenges = map[uint64]model.Challenge{d.Change().Breakout.ID: {Step: place.Step}}
	return nil
}

// JoinBreakout gives a latecomer a board of their own, and a row in the report if it is a challenge's.
func JoinBreakout(d *draft.Draft, request *wire.Request) *protocol.Error {
	if _, isChallenge := d.State.Challenges[d.State.Breakout.ID]; isChallenge && !d.ByHost() {
		people.NoteStudent(d, d.By)
	}
	return breakouts.Join(d, request)
}

// CallBack closes a class's breakout. If that was a challenge, it keeps who was in which group.
func CallBack(d *draft.Draft, request *wire.Request) *protocol.Error {
	id := d.State.Breakout.ID
	if challenge, isChallenge := d.State.Challenges[id]; isChallenge {
		challenge.GroupOf = d.State.GroupOf
		change(d).Challenges = map[uint64]model.Challenge{id: challenge}
	}
	return breakouts.Close(d, request)
}

// PlayCounted plays a command of a challenge, within its limits, and remembers the best win.
// An edit is not made in the start position too, as it is in other rooms: a restart sets the
// counts back to nothing, so the edits that it kept would be free.
func PlayCounted(d *draft.Draft, game engine.Game, command engine.Command) *protocol.Error {
	place := d.State.Lesson
	if err := place.Allows(command); err != nil && d.Playing() {
		return draft.Refuse("%v", err)
	}
	position, events, refusal := board.Step(d, game, command)
	if refusal != nil {
		return refusal
	}
	board.StepTo(d, position, command, events)
	progress, best := place.Count(command, position.Status)
	change(d).Progress = &progress
	if best != nil {
		change(d).Results = map[int]lesson.Result{place.Step: *best}
	}
	return nil
}

// Recounting wraps a rule that puts a board back, so that a challenge's counts become what they were on that board.
func Recounting(rule draft.Rule) draft.Rule {
	return func(d *draft.Draft, request *wire.Request) *protocol.Error {
		if refusal := rule(d, request); refusal != nil || !d.State.Lesson.AtChallenge() {
			return refusal
		}
		var then lesson.Progress
		if chain := d.Change().Undo; chain.CanUndo() {
			earlier, kept := d.StateAt(chain.At)
			if !kept {
				return draft.Refuse("the room's history no longer reaches back to change %d", chain.At)
			}
			then = earlier.Lesson.Progress
		}
		change(d).Progress = new(d.State.Lesson.PutBack(then))
		return nil
	}
}

// placeOfGroup is where a new group stands in its class's lesson, which is nowhere unless its breakout is a challenge.
func placeOfGroup(class *model.State) lesson.Place {
	challenge, isChallenge := class.Challenges[class.Breakout.ID]
	if !isChallenge {
		return lesson.Place{}
	}
	return lesson.Place{Progress: lesson.Progress{Step: challenge.Step}, Results: map[int]lesson.Result{challenge.Step: {}}}
}
