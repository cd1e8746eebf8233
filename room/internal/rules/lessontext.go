package rules

import (
	"errors"
	"fmt"

	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// ReadLesson parses a lesson, and tries each of its questions as a room would ask it.
func (g Games) ReadLesson(text string) (*lesson.Lesson, []lesson.Mistake) {
	return lesson.Games{All: g, MaxSide: MaxSide, MaxSeconds: maxPollSeconds, Ask: g.tryQuestion}.Parse(text)
}

func (g Games) tryQuestion(position engine.State, kind, text string) error {
	if _, refusal := g.Question(position, askOf(lesson.Step{Activity: kind, Command: text})); refusal != nil {
		return refusal
	}
	game, command, _ := g.Parse(position, text) // The question has parsed it.
	_, events, _ := game.Step(position, command)
	for _, event := range events {
		if event.Secret && !command.Move {
			return errors.New("this question would show the class a cell that the game hides: ask about a move, or make the board's secrets visible")
		}
	}
	return nil
}

func askOf(step lesson.Step) Ask {
	return Ask{Kind: step.Activity, Command: step.Command, Pictures: true}
}

// StepBoard is the position that a step starts from.
func (g Games) StepBoard(taught *lesson.Lesson, number int) (engine.State, *protocol.Error) {
	board := taught.Boards[taught.Step(number).Board]
	return g.Open(wire.Level{Game: board.Game, LevelText: board.Level})
}

// StepQuestion is the poll that a step asks, with its answer, and the position that it is about.
func (g Games) StepQuestion(taught *lesson.Lesson, number int) (model.Poll, engine.State, *protocol.Error) {
	position, refusal := g.StepBoard(taught, number)
	if refusal != nil {
		return model.Poll{}, position, refusal
	}
	poll, refusal := g.Question(position, askOf(taught.Step(number)))
	poll.Step = number
	return poll, position, refusal
}

// CheckLessonSize refuses a text that is too long to be read at all.
func CheckLessonSize(text string) *protocol.Error {
	if len(text) > lesson.MaxBytes {
		return protocol.Errorf(protocol.TooLarge, "a lesson may be %d KiB at most, and this one is %d bytes over: split it in two", lesson.MaxBytes>>10, len(text)-lesson.MaxBytes)
	}
	return nil
}

// BeginLesson puts a new room's state on the first step of a lesson.
func (g Games) BeginLesson(state *model.State, text, pace string) *protocol.Error {
	if pace != "" && pace != "class" && pace != "own" {
		return invalid(`"pace" must be class or own`)
	}
	if refusal := CheckLessonSize(text); refusal != nil {
		return refusal
	}
	taught, mistakes := g.ReadLesson(text)
	if len(mistakes) > 0 {
		more := ""
		if len(mistakes) > 1 {
			more = fmt.Sprintf(" (the next mistake is on line %d)", mistakes[1].Line)
		}
		return invalid("%v%s", mistakes[0], more)
	}
	position, refusal := g.StepBoard(taught, 1)
	state.Game, state.Start = position, position
	state.Study = model.Study{Lesson: taught, Progress: model.Progress{Step: 1}}
	if taught.OwnPace = pace == "own"; taught.OwnPace {
		state.Breakout, state.BreakoutStart = model.Breakout{ID: homeworkID, Size: 1, Open: true}, position
	}
	return refusal
}
