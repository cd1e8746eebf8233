package rules

import (
	"cmp"

	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// mayTurnPages says who runs a lesson: a host in class, and each student their own homework.
func (t *Turn) mayTurnPages() *protocol.Error {
	switch state := t.State; {
	case state.IsHomework():
		return nil // Nobody else gets into the room.
	case state.SetsHomework() && t.byHost():
		return refuse("each student goes through a homework at their own pace")
	case state.SetsHomework():
		return forbid(`homework is done in a room of your own: send breakout_join, and join the room that "you" names`)
	case !t.byHost():
		return forbid("only a host can run the lesson")
	case state.Class != nil:
		return errClassOnly
	case state.Lesson() == nil:
		return refuse("this room has no lesson")
	}
	return nil
}

func (t *Turn) nextInLesson(request *wire.Request) *protocol.Error {
	if refusal := t.mayTurnPages(); refusal != nil {
		return refusal
	}
	switch t.State.Next() {
	case model.NextAsk:
		return t.askStep()
	case model.NextReveal:
		return t.closePoll(&wire.Request{})
	case model.NextStart:
		return t.startChallenge(cmp.Or(request.Size, 1))
	case model.NextStop:
		return t.closeBreakout(request)
	case model.NextStep:
		return t.showStep(t.State.Study.Progress.Step + 1)
	case model.NextAnswer:
		return refuse("answer the question first")
	}
	return refuse("that was the lesson's last step")
}

func (t *Turn) goToStep(request *wire.Request) *protocol.Error {
	if refusal := t.mayTurnPages(); refusal != nil {
		return refusal
	}
	switch steps := len(t.State.Lesson().Steps); {
	case request.Step == nil:
		return wire.Missing("step")
	case *request.Step < 1 || *request.Step > steps:
		return invalid(`"step" must be from 1 to %d`, steps)
	case t.State.IsHomework() && *request.Step > t.State.Study.Progress.Reached:
		return forbid("you have not come to step %d yet", *request.Step)
	}
	return t.showStep(*request.Step)
}

// showStep ends whatever was going on. In homework it also opens the step's
// question, since there is no teacher to speak first.
func (t *Turn) showStep(number int) *protocol.Error {
	position, refusal := t.setStepBoard(number)
	if refusal != nil {
		return refusal
	}
	if t.State.Breakout.Open {
		if refusal := t.closeBreakout(&wire.Request{}); refusal != nil {
			return refusal
		}
	}
	step, progress := t.State.Lesson().Step(number), model.Progress{Step: number}
	t.study().Progress = &progress
	t.tell(model.Event{Type: "lesson_step", Text: step.Heading})
	if !t.State.IsHomework() {
		return nil
	}
	progress.Reached = max(number, t.State.Study.Progress.Reached)
	if _, met := t.State.Study.Results[number]; !met && step.Activity == lesson.Challenge {
		t.study().Results = map[int]model.Result{number: {}}
	}
	if step.IsQuestion() {
		return t.ask(position, askOf(step), number)
	}
	return nil
}

// askStep first puts the step's board back, because its question was written for that.
func (t *Turn) askStep() *protocol.Error {
	step, number := t.State.Step(), t.State.Study.Progress.Step
	position, refusal := t.setStepBoard(number)
	if refusal != nil {
		return refusal
	}
	if step.IsQuestion() {
		return t.ask(position, askOf(step), number)
	}
	moves := t.Games.Moves(position)
	t.startRound(model.Poll{Kind: model.MovePoll, Choices: moves, Seconds: step.Seconds, Repeat: step.Seconds > 0, Step: number})
	t.finishActivity()
	return nil
}

// noteRevealed moves the lesson past a question. One that is cancelled instead is asked again.
func (t *Turn) noteRevealed(poll model.Poll) {
	if poll.Step != 0 && poll.Step == t.State.Study.Progress.Step && t.State.Next() == model.NextReveal {
		t.finishActivity()
	}
}

func (t *Turn) finishActivity() {
	t.study().Progress = &model.Progress{Step: t.State.Study.Progress.Step, Done: true}
}

func (t *Turn) setStepBoard(number int) (engine.State, *protocol.Error) {
	position, refusal := t.Games.StepBoard(t.State.Lesson(), number)
	if refusal == nil {
		t.setBoard(position, model.UndoChain{Origin: t.Seq, At: t.Seq})
		t.setStart(position)
	}
	return position, refusal
}

func (t *Turn) study() *model.StudyChange {
	change := t.change()
	if change.Study == nil {
		change.Study = &model.StudyChange{}
	}
	return change.Study
}
