// Package lessons joins package lesson to a room. It has the rules of a class that goes through
// a lesson together, of a group's attempt at a challenge, and of homework.
package lessons

import (
	"cmp"

	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/markdown"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/breakouts"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/polls"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

var errLastStep = draft.Refuse("that was the lesson's last step")

// Begin puts a new room's state on the first step of the lesson in a text.
func Begin(state *model.State, games catalog.Games, highlight markdown.Highlighter, text, pace string) *protocol.Error {
	if pace != "" && pace != "class" && pace != "own" {
		return draft.Invalid(`"pace" must be class or own`)
	}
	plan, refusal := games.SoundLesson(text, highlight)
	if refusal != nil {
		return refusal
	}
	position, refusal := games.StepBoard(plan, 1)
	plan.OwnPace = pace == "own"
	state.Game, state.Start = position, position
	state.Lesson = lesson.Place{Plan: plan, Progress: lesson.Beginning}
	if plan.OwnPace {
		state.Breakout = openHomework
		state.BreakoutStart = position
	}
	return refusal
}

// ByTeacher keeps a rule for the lesson's requests to hosts. They are not for hosts
// alone in every kind of room, since a student runs their own homework.
func ByTeacher(rule draft.Rule) draft.Rule {
	return func(d *draft.Draft, request *wire.Request) *protocol.Error {
		if !d.ByHost() {
			return draft.Forbid("only a host can run the lesson")
		}
		return rule(d, request)
	}
}

// Next is a class's one button.
func Next(d *draft.Draft, request *wire.Request) *protocol.Error {
	switch d.State.NextInLesson() {
	case lesson.AskQuestion:
		return askClass(d)
	case lesson.RevealAnswer:
		return polls.Close(d, &wire.Request{})
	case lesson.StartChallenge:
		return startChallenge(d, cmp.Or(request.Size, 1))
	case lesson.CallBack:
		return CallBack(d, request)
	case lesson.NextStep:
		return showClass(d, d.State.Lesson.Step+1)
	}
	return errLastStep
}

// Go shows a class any step from its start.
func Go(d *draft.Draft, request *wire.Request) *protocol.Error {
	if refusal := checkStep(d, request); refusal != nil {
		return refusal
	}
	return showClass(d, *request.Step)
}

func checkStep(d *draft.Draft, request *wire.Request) *protocol.Error {
	switch steps := len(d.State.Lesson.Plan.Steps); {
	case request.Step == nil:
		return wire.Missing("step")
	case *request.Step < 1 || *request.Step > steps:
		return draft.Invalid(`"step" must be from 1 to %d`, steps)
	}
	return nil
}

// showClass ends whatever was going on.
func showClass(d *draft.Draft, step int) *protocol.Error {
	if d.State.Breakout.Open {
		if refusal := CallBack(d, nil); refusal != nil {
			return refusal
		}
	}
	polls.NoteWitnesses(d)
	_, refusal := show(d, d.State.Lesson.ShowClass(step, d.Seq))
	return refusal
}

// show puts up the step that some progress is on, and returns its position.
func show(d *draft.Draft, progress lesson.Progress) (engine.State, *protocol.Error) {
	change(d).Progress = &progress
	d.Tell(model.Event{Type: "lesson_step", Text: d.State.Lesson.Plan.Step(progress.Step).Heading})
	return putUpStep(d, progress.Step)
}

func putUpStep(d *draft.Draft, step int) (engine.State, *protocol.Error) {
	position, refusal := d.Games.StepBoard(d.State.Lesson.Plan, step)
	if refusal == nil {
		board.PutUpLevel(d, position)
	}
	return position, refusal
}

// askClass first puts the step's board back, because its question was written for that.
func askClass(d *draft.Draft) *protocol.Error {
	place := d.State.Lesson
	position, refusal := putUpStep(d, place.Step)
	if refusal != nil {
		return refusal
	}
	step := place.Current()
	if !step.IsQuestion() {
		change(d).Progress = new(place.Finish())
	}
	return ask(d, position, model.Poll{Step: place.Step, Seconds: step.Seconds, Repeat: step.Seconds > 0})
}

// ask opens a poll on its step's question, or on the next move if the step is for steering.
func ask(d *draft.Draft, position engine.State, poll model.Poll) *protocol.Error {
	step := d.State.Lesson.Plan.Step(poll.Step)
	if step.Question != nil {
		poll.Kind = step.Question.Kind
	} else {
		question, refusal := d.Games.StepQuestion(position, step)
		if refusal != nil {
			return refusal
		}
		poll.Question = *question
	}
	polls.Start(d, poll)
	return nil
}

// NoteRevealed moves a class past its step's question once a decision has revealed the answer,
// however the poll was closed. A question that is cancelled instead is asked again.
func NoteRevealed(d *draft.Draft) {
	poll := d.Change().Poll
	if poll != nil && poll.Step != 0 && !poll.Open && poll.Kind != results.Move {
		change(d).Progress = new(d.State.Lesson.Finish())
	}
}

// OpenBreakout takes a breakout on the unchanged board of a challenge for that challenge.
func OpenBreakout(d *draft.Draft, request *wire.Request) *protocol.Error {
	if d.State.NextInLesson() == lesson.StartChallenge {
		position, refusal := d.Games.StepBoard(d.State.Lesson.Plan, d.State.Lesson.Step)
		if refusal == nil && model.Fingerprint(position) == model.Fingerprint(d.State.Game) {
			return startChallenge(d, request.Size)
		}
	}
	return breakouts.Open(d, request)
}

func change(d *draft.Draft) *model.LessonChange {
	whole := d.Change()
	if whole.Lesson == nil {
		whole.Lesson = &model.LessonChange{}
	}
	return whole.Lesson
}
