package rules

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

func (t *Turn) command(request *wire.Request) *protocol.Error {
	if t.State.Contest.Playing() {
		return t.playInMatch(request)
	}
	return t.playTyped(request, t.State.Seated(t.By.ID))
}

func (t *Turn) demonstrate(request *wire.Request) *protocol.Error { return t.playTyped(request, true) }

func (t *Turn) playTyped(request *wire.Request, mayMove bool) *protocol.Error {
	if request.Text == nil {
		return wire.Missing("text")
	}
	game, command, refusal := t.parse(*request.Text)
	switch {
	case refusal != nil:
	case command.Move && !mayMove:
		refusal = forbid("only the player in the seat can move")
	case !command.Move:
		refusal = t.mayEdit()
	}
	if refusal != nil {
		return refusal
	}
	if t.pollRunning() {
		return refuse("the board waits while a poll is open")
	}
	if refusal := t.checkAnswered(); refusal != nil {
		return refusal
	}
	return t.play(game, command)
}

func (t *Turn) parse(text string) (engine.Game, engine.Command, *protocol.Error) {
	return t.Games.Parse(t.State.Game, text)
}

func (t *Turn) mayEdit() *protocol.Error {
	switch {
	case t.byHost():
		return nil
	case t.State.Settings.Editing == model.EditingOff:
		return errEditingOff
	case t.State.RoleOf(t.By.ID) != model.Editor:
		return forbid("only editors and hosts can edit the board")
	// A group of one has nobody else to edit for it.
	case t.State.Seated(t.By.ID) && t.State.Class == nil:
		return forbid("the player cannot edit the board: leave the seat first")
	}
	return nil
}

var errEditingOff = forbid("the host has turned editing off")

// play decides nothing if the game refuses.
func (t *Turn) play(game engine.Game, command engine.Command) *protocol.Error {
	if refusal := t.checkLimits(command); refusal != nil {
		return refusal
	}
	position, events, err := game.Step(t.State.Game, command)
	if err != nil {
		return gameRefusal(err)
	}
	t.stepTo(position, command, events)
	first, kept := len(t.Entry.Events)-len(events), true
	if t.State.InChallenge() {
		t.judge(command, position) // Its start takes no edit, or a restart would give more for nothing.
	} else if !command.Move {
		var start engine.State
		start, kept = carryEdit(game, command, t.State.Start, t.State.Game, position)
		t.setStart(start)
	}
	t.Entry.Events[first].Unkept = !kept
	return nil
}

// stepTo puts up the position that a command led to, and tells what happened.
func (t *Turn) stepTo(position engine.State, command engine.Command, events []engine.Event) {
	t.setBoard(position, t.nextStep())
	t.Entry.Command = command.Text
	for i, event := range events {
		told := model.Event{Type: event.Type, Text: event.Text, Secret: event.Secret, Terse: command.Move && i == 0}
		if event.Cell != nil {
			told.Row, told.Col = new(event.Cell.Row), new(event.Cell.Col)
		}
		t.tell(told)
	}
}

// playRefused records a command that a prediction asked about and the game refused.
// It is a step that changes nothing, so that an undo takes back it and not the move
// before, and an export has it.
func (t *Turn) playRefused(command engine.Command) {
	t.change().Undo, t.Entry.Command = new(t.nextStep()), command.Text
}

func (t *Turn) nextStep() model.UndoChain {
	return model.UndoChain{Origin: t.State.Undo.Origin, At: t.Seq, Prev: t.State.Undo.At}
}

// setBoard also takes down any poll, which was about the board before.
func (t *Turn) setBoard(position engine.State, chain model.UndoChain) {
	change := t.change()
	change.Game, change.Undo = model.DiffBoard(t.State.Game, position), &chain
	if t.State.Poll != nil {
		change.Poll = &model.Poll{}
	}
}

// tellOfNewBoard also says that a poll was cut short, if one was.
func (t *Turn) tellOfNewBoard(event model.Event) {
	t.tell(event)
	if t.pollRunning() {
		t.tell(model.Event{Type: "poll_cancelled"})
	}
}

func (t *Turn) setStart(position engine.State) {
	t.change().Start = model.DiffBoard(t.State.Start, position)
}

func (t *Turn) load(request *wire.Request) *protocol.Error {
	position, refusal := t.Games.Open(request.Level)
	if refusal != nil {
		return refusal
	}
	t.setBoard(position, model.UndoChain{Origin: t.Seq, At: t.Seq})
	t.setStart(position)
	t.tellOfNewBoard(model.Event{Type: "loaded", Text: position.Game})
	return nil
}

func (t *Turn) undo(request *wire.Request) *protocol.Error {
	if request.Seq != nil && t.State.Undo.At > *request.Seq {
		return refuse("the board changed just as you asked, so nothing was undone")
	}
	if !t.State.Undo.CanUndo() {
		return refuse("there is no move or edit to undo")
	}
	return t.restore(t.State.Undo.Prev, "undone")
}

func (t *Turn) rewind(request *wire.Request) *protocol.Error {
	if request.Seq == nil {
		return wire.Missing("seq")
	}
	if *request.Seq >= t.Seq {
		return refuse("there is no change %d yet: the room is at %d", *request.Seq, t.Seq-1)
	}
	return t.restore(*request.Seq, "rewound")
}

func (t *Turn) restore(seq uint64, event string) *protocol.Error {
	earlier, kept := t.stateAt(seq)
	if !kept {
		return refuse("the room's history no longer reaches back to change %d", seq)
	}
	t.setBoard(earlier.Game, earlier.Undo)
	t.setStart(earlier.Start)
	t.resetAttempt(earlier.Study.Progress)
	t.Entry.Course = &earlier.Recap.Course
	t.tellOfNewBoard(model.Event{Type: event})
	return nil
}

// ErrSecretHint refuses a hint that would give hidden cells away.
var ErrSecretHint = forbid("a hint would give away what the game hides from you")

func (t *Turn) hint(*wire.Request) *protocol.Error {
	if t.State.InChallenge() {
		return errNoHints
	}
	if refusal := t.Games.Require(t.State.Game, engine.Solving); refusal != nil {
		return refusal
	}
	if t.State.Game.HasSecrets() && !t.Secrets {
		return ErrSecretHint
	}
	if !t.playing() {
		return errGameOver
	}
	t.Hint = true
	return nil
}

func (t *Turn) point(request *wire.Request) *protocol.Error {
	row, col, board := request.Row, request.Col, t.State.Game
	switch {
	case row == nil && col == nil:
		t.Pointer = &wire.Pointer{}
	case row == nil || col == nil:
		return invalid(`give both "row" and "col", or neither to stop pointing`)
	case *row < 0 || *row >= board.Height() || *col < 0 || *col >= board.Width():
		return refuse("row %d, column %d is off the board", *row, *col)
	default:
		t.Pointer = &wire.Pointer{Cell: &engine.Cell{Row: *row, Col: *col}}
	}
	return nil
}
