package lessons

import (
	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/polls"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// This file has the rules of one student's own room in a homework. Nobody else gets into it.

// CheckHomeworkOpen refuses work that would not reach the report.
func CheckHomeworkOpen(state *model.State) *protocol.Error {
	switch {
	case !state.ClassIsOut():
		return ErrHomeworkClosed
	case state.Class.RoomOf(state.Owner()) != state.Identity.Group:
		return draft.Refuse("the homework has lost your place: open its link again, and carry on from here")
	}
	return nil
}

// NextAlone is a student's one button.
func NextAlone(d *draft.Draft, _ *wire.Request) *protocol.Error {
	place := d.State.Lesson
	switch d.State.NextInLesson() {
	case lesson.AskQuestion:
		position, refusal := putUpStep(d, place.Step)
		if refusal != nil {
			return refusal
		}
		return ask(d, position, model.Poll{Step: place.Step})
	case lesson.WaitForAnswer:
		return draft.Refuse("answer the question first")
	case lesson.NextStep:
		return showAlone(d, place.Step+1)
	}
	return errLastStep
}

// GoAlone shows a student any step that they have come to.
func GoAlone(d *draft.Draft, request *wire.Request) *protocol.Error {
	if refusal := checkStep(d, request); refusal != nil {
		return refusal
	}
	if *request.Step > d.State.Lesson.Reached {
		return draft.Forbid("you have not come to step %d yet", *request.Step)
	}
	return showAlone(d, *request.Step)
}

// showAlone opens the step's question at once, since there is no teacher to speak first.
func showAlone(d *draft.Draft, number int) *protocol.Error {
	place := d.State.Lesson
	position, refusal := show(d, place.ShowAlone(number))
	if refusal != nil {
		return refusal
	}
	step := place.Plan.Step(number)
	if _, met := place.Results[number]; !met && step.Activity == lesson.Challenge {
		change(d).Results = map[int]lesson.Result{number: {}}
	}
	if step.IsQuestion() {
		return ask(d, position, model.Poll{Step: number, Practice: !place.Unanswered(number)})
	}
	return nil
}

// Answer reveals the question at the student's vote. Their first answer to a step is the one that counts.
func Answer(d *draft.Draft, request *wire.Request) *protocol.Error {
	if refusal := polls.CheckVote(d, request); refusal != nil {
		return refusal
	}
	poll := *d.State.Poll
	poll.Practice = poll.Step == 0 || !d.State.Lesson.Unanswered(poll.Step)
	polls.EndRound(d, poll, map[string]string{d.By.ID: request.Choice})
	if !poll.Practice {
		change(d).Results = map[int]lesson.Result{poll.Step: {Choice: request.Choice}}
	}
	return nil
}

// CommandAlone keeps a student from trying an open question out on an earlier step, which may have the same board.
func CommandAlone(d *draft.Draft, request *wire.Request) *protocol.Error {
	if place := d.State.Lesson; place.Unanswered(place.Reached) {
		return draft.Refuse("the board waits until you have answered the question of step %d", place.Reached)
	}
	return board.Command(d, request)
}

// PlayAlone counts a command if the step is a challenge.
func PlayAlone(d *draft.Draft, game engine.Game, command engine.Command) *protocol.Error {
	if d.State.Lesson.AtChallenge() {
		return PlayCounted(d, game, command)
	}
	return board.Play(d, game, command)
}
