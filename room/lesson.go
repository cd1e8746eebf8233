package room

import (
	"context"
	"strings"
	"time"

	"gridroom/engine"
	"gridroom/engine/plaintext"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/markdown"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/lessons"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// previewSolving is the solver's time for all of a preview's challenges together.
const previewSolving = 150 * time.Millisecond

// CheckLesson reads a lesson's file, in any encoding, as a room would. It returns
// the number of steps and the mistakes, each of which names its line.
func CheckLesson(games []engine.Game, file string) (steps int, mistakes []error) {
	taught, found := catalog.Games(games).ReadLesson(plaintext.Document(file), nil)
	for _, mistake := range found {
		mistakes = append(mistakes, mistake)
	}
	return len(taught.Steps), mistakes
}

// IsCodeLanguage reports whether a fence with this name is code in a lesson. A game
// must not have such a name, or that code would be taken for its board.
func IsCodeLanguage(name string) bool {
	name = strings.ToLower(name)
	return markdown.IsLanguage(name) || markdown.IsPlain(name)
}

func (n *Node) beginLesson(state *model.State, asked wire.Creation) *Error {
	if asked.Game != "" || asked.LevelText != "" || asked.From != nil {
		return protocol.Errorf(protocol.BadRequest, `give "lesson" in place of "game", "level" or "from": a lesson has its own boards`)
	}
	if refusal := n.checkCreateKey(asked.CreateKey); refusal != nil {
		return refusal
	}
	return n.env.Failures.Guard(func() *Error { return lessons.Begin(state, n.env.Games, n.highlight, *asked.Lesson, asked.Pace) })
}

// PreviewLesson returns, as JSON, every step of the lesson in a JSON body, and its
// mistakes. It shows the notes, answers and secrets, which are the caller's own.
func (n *Node) PreviewLesson(ctx context.Context, body []byte) ([]byte, error) {
	var asked wire.Creation
	if refusal := wire.Parse(body, &asked); refusal != nil {
		return nil, refusal
	}
	if asked.Lesson == nil {
		return nil, wire.Missing("lesson")
	}
	if refusal := catalog.CheckLessonSize(*asked.Lesson); refusal != nil {
		return nil, refusal
	}
	var preview view.Doc
	refusal := n.env.Failures.Guard(func() *Error {
		taught, mistakes := n.env.Games.ReadLesson(*asked.Lesson, n.highlight)
		ctx, cancel := context.WithTimeout(ctx, previewSolving)
		defer cancel()
		steps := outline(taught)
		for i, shown := range steps {
			previewStep(ctx, n.env.Games, taught, i+1, shown)
		}
		preview = view.Doc{"title": taught.Title, "steps": steps, "mistakes": orEmpty(mistakes)}
		return nil
	})
	if refusal != nil {
		return nil, refusal
	}
	return wire.JSON(preview), nil
}

// previewStep adds a step's board and its answer, as far as its mistakes allow.
func previewStep(ctx context.Context, games catalog.Games, taught *lesson.Lesson, number int, shown view.Doc) {
	step := taught.Step(number)
	shown["line"] = step.Line
	if step.Board < 0 {
		return
	}
	position, refusal := games.StepBoard(taught, number)
	if refusal != nil {
		return
	}
	// A program's secret level may be one of the lecturer's, which the caller has only named.
	shown["state"] = view.NewBoard(position, position.Program == nil).Whole()
	switch {
	case step.IsQuestion():
		poll := view.Poll(&model.Poll{Step: number}, step.Question)
		delete(poll, "tally")
		delete(poll, "unplayed")
		shown["poll"] = poll
	case step.Seconds > 0:
		shown["seconds"] = step.Seconds
	case step.Activity == lesson.Challenge && ctx.Err() == nil:
		game, _ := games.Find(position.Game) // It has just built the position.
		if !engine.Has(game, engine.Solving) {
			return
		}
		solution := engine.Fewest(ctx, game, position)
		shown["unedited"] = view.Doc{"winnable": solution.Verdict, "moves": len(solution.Moves)}
	}
}

// Lesson returns to a host, as JSON, the words and notes of every step of a room's
// lesson. It has no boards or answers, because a host in the seat may see no secrets.
func (n *Node) Lesson(code, token string) ([]byte, error) {
	r, refusal := n.read(code, token)
	switch {
	case refusal != nil:
		return nil, refusal
	case !r.host:
		return nil, protocol.Errorf(protocol.Forbidden, "only a host can read the whole lesson")
	case r.state.Lesson.Plan == nil:
		return nil, protocol.Errorf(protocol.NotFound, "this room has no lesson")
	}
	return wire.JSON(view.Doc{"title": r.state.Lesson.Plan.Title, "steps": outline(r.state.Lesson.Plan)}), nil
}

func outline(taught *lesson.Lesson) []view.Doc {
	steps := make([]view.Doc, len(taught.Steps))
	for i, step := range taught.Steps {
		steps[i] = view.Step(step)
		if step.Note != "" {
			steps[i]["note"], steps[i]["note_html"] = step.Note, step.NoteHTML
		}
	}
	return steps
}
