package catalog

import (
	"errors"
	"fmt"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/markdown"
	"gridroom/room/internal/results"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// lessonProgramTime is how long lecturers' programs may take over one lesson's boards and
// questions. Without it, a lesson of boards that each hang the program would take a second for every one.
const lessonProgramTime = 3 * time.Second

// ReadLesson parses a lesson, and makes each of its questions. Without a highlighter its code has no colours.
func (g Games) ReadLesson(text string, highlight markdown.Highlighter) (*lesson.Lesson, []lesson.Mistake) {
	ends := time.Now().Add(lessonProgramTime)
	g = g.Via(func(_ string, work func() any) (any, bool) {
		if time.Now().After(ends) {
			return nil, false
		}
		return work(), true
	})
	return lesson.Games{All: g, MaxSide: MaxSide, MaxSeconds: MaxPollSeconds, Ask: g.askInLesson, Highlight: highlight}.Parse(text)
}

func (g Games) askInLesson(position engine.State, kind, text, piece string) (*results.Question, error) {
	question, refusal := g.Question(position, Ask{Kind: kind, Command: text, Pictures: true, Piece: piece})
	if refusal != nil {
		return nil, refusal
	}
	game, command, _ := g.Parse(position, text) // The question has parsed it.
	_, events, _ := game.Step(position, command)
	for _, event := range events {
		if event.Secret && !command.Move {
			return nil, errors.New("this question would show the class a cell that the game hides: " +
				"ask about a move, or make the board's secrets visible")
		}
	}
	return question, nil
}

// StepBoard is the position that a step starts from.
func (g Games) StepBoard(plan *lesson.Lesson, number int) (engine.State, *protocol.Error) {
	board := plan.Boards[plan.Step(number).Board]
	if _, missing := g.Find(board.Game); missing != nil {
		return engine.State{}, removed(board.Game)
	}
	return g.Open(wire.Level{Game: board.Game, LevelText: board.Level})
}

// StepQuestion makes what a step puts to the vote on its position.
func (g Games) StepQuestion(position engine.State, step lesson.Step) (*results.Question, *protocol.Error) {
	if step.Activity == lesson.Steer {
		return g.whichMove(position)
	}
	return g.Question(position, Ask{Kind: step.Activity, Command: step.Command, Pictures: true})
}

// CheckLessonSize refuses a text that is too long to be read at all. A word processor's file has a better reason coming.
func CheckLessonSize(text string) *protocol.Error {
	if len(text) > lesson.MaxBytes && lesson.IsPlainText(text) {
		const tooLong = "a lesson may be %d KiB at most, and this one is %d bytes over: split it in two"
		return protocol.Errorf(protocol.TooLarge, tooLong, lesson.MaxBytes>>10, len(text)-lesson.MaxBytes)
	}
	return nil
}

// SoundLesson is ReadLesson for a lesson that is about to be taught. It refuses one with its first mistake.
func (g Games) SoundLesson(text string, highlight markdown.Highlighter) (*lesson.Lesson, *protocol.Error) {
	if refusal := CheckLessonSize(text); refusal != nil {
		return nil, refusal
	}
	plan, mistakes := g.ReadLesson(text, highlight)
	if len(mistakes) == 0 {
		return plan, nil
	}
	more := ""
	if len(mistakes) > 1 {
		more = fmt.Sprintf(" (the next mistake is on line %d)", mistakes[1].Line)
	}
	return nil, protocol.Errorf(protocol.BadRequest, "%v%s", mistakes[0], more)
}
