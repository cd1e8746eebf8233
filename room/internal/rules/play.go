package rules

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

func (t *Turn) command(request *wire.Request) *wire.Error {
	return t.playTyped(request, t.State.Seated(t.By.ID))
}

func (t *Turn) demonstrate(request *wire.Request) *wire.Error { return t.playTyped(request, true) }

func (t *Turn) playTyped(request *wire.Request, mayMove bool) *wire.Error {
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
	return t.play(game, command)
}

func (t *Turn) parse(text string) (engine.Game, engine.Command, *wire.Error) {
	game, refusal := t.Games.Find(t.State.Game.Game)
	if refusal != nil {
		return nil, engine.Command{}, refusal
	}
	command, err := game.Parse(text)
	if err != nil {
		return nil, command, wire.Errorf(wire.BadCommand, "%v", err)
	}
	return game, command, nil
}

func (t *Turn) mayEdit() *wire.Error {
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
func (t *Turn) play(game engine.Game, command engine.Command) *wire.Error {
	position, events, err := game.Step(t.State.Game, command)
	if err != nil {
		return refuse("%v", err)
	}
	start := t.State.Start
	if !command.Move {
		if edited, _, err := game.Step(start, command); err == nil && edited.Status == engine.Playing {
			start = edited
		}
	}
	t.setBoard(position, model.Line{Origin: t.State.Line.Origin, At: t.Seq, Prev: t.State.Line.At})
	if !command.Move {
		t.setStart(start)
	}
	t.Entry.Command = command.Text
	for i, event := range events {
		told := model.Event{Type: event.Type, Text: event.Text, Secret: event.Secret, Terse: command.Move && i == 0}
		if event.Cell != nil {
			told.Row, told.Col = new(event.Cell.Row), new(event.Cell.Col)
		}
		t.tell(told)
	}
	return nil
}

// setBoard also takes down any poll, which was about the board before.
func (t *Turn) setBoard(position engine.State, line model.Line) {
	change := t.change()
	change.Game, change.Line = model.DiffBoard(t.State.Game, position), &line
	if t.State.Poll != nil {
		change.Poll = &model.Poll{}
	}
}

func (t *Turn) setStart(position engine.State) {
	t.change().Start = model.DiffBoard(t.State.Start, position)
}

func (t *Turn) restart(request *wire.Request) *wire.Error {
	if !t.byHost() && (t.playing() || !t.State.Seated(t.By.ID)) {
		return forbid("only a host can restart, or the player once the game has ended")
	}
	start := t.State.Start
	if request.Fresh {
		var refusal *wire.Error
		if start, refusal = t.Games.reroll(start); refusal != nil {
			return refusal
		}
		t.setStart(start)
	}
	t.setBoard(start, model.Line{Origin: t.Seq, At: t.Seq})
	t.tell(model.Event{Type: "restarted"})
	return nil
}

func (t *Turn) load(request *wire.Request) *wire.Error {
	position, refusal := t.Games.Open(request.Level)
	if refusal != nil {
		return refusal
	}
	t.setBoard(position, model.Line{Origin: t.Seq, At: t.Seq})
	t.setStart(position)
	t.tell(model.Event{Type: "loaded", Text: position.Game})
	return nil
}

func (t *Turn) undo(*wire.Request) *wire.Error {
	if !t.State.Line.CanUndo() {
		return refuse("there is no move or edit to undo")
	}
	return t.restore(t.State.Line.Prev, "undone")
}

func (t *Turn) rewind(request *wire.Request) *wire.Error {
	if request.Seq == nil {
		return wire.Missing("seq")
	}
	if *request.Seq >= t.Seq {
		return refuse("there is no change %d yet: the room is at %d", *request.Seq, t.Seq-1)
	}
	return t.restore(*request.Seq, "rewound")
}

func (t *Turn) restore(seq uint64, event string) *wire.Error {
	earlier, kept := t.World.StateAt(seq)
	if !kept {
		return refuse("the room's history no longer reaches back to change %d", seq)
	}
	t.setBoard(earlier.Game, earlier.Line)
	t.setStart(earlier.Start)
	t.tell(model.Event{Type: event})
	return nil
}

// ErrSecretHint refuses a hint that would give hidden cells away.
var ErrSecretHint = forbid("a hint would give away what the game hides from you")

func (t *Turn) hint(*wire.Request) *wire.Error {
	if t.State.Game.HasSecrets() && !t.Secrets {
		return ErrSecretHint
	}
	if !t.playing() {
		return errGameOver
	}
	t.Hint = true
	return nil
}

func (t *Turn) point(request *wire.Request) *wire.Error {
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
