// Package board has the rules for a room's position: playing commands on it, putting
// another up, going back to an earlier one, and advice about it.
package board

import (
	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// ErrEditingOff refuses anyone but a host who would edit while the setting is off.
var ErrEditingOff = draft.Forbid("the host has turned editing off")

// Command plays a move of the player's, or an edit of an editor's.
func Command(d *draft.Draft, request *wire.Request) *protocol.Error {
	return playTyped(d, request, d.State.Seated(d.By.ID))
}

// Demonstrate plays a host's command, whoever has the seat.
func Demonstrate(d *draft.Draft, request *wire.Request) *protocol.Error {
	return playTyped(d, request, true)
}

func playTyped(d *draft.Draft, request *wire.Request, mayMove bool) *protocol.Error {
	if request.Text == nil {
		return wire.Missing("text")
	}
	game, command, refusal := d.Games.Parse(d.State.Game, *request.Text)
	switch {
	case refusal != nil:
	case command.Move && !mayMove:
		refusal = draft.Forbid("only the player in the seat can move")
	case !command.Move:
		refusal = mayEdit(d)
	}
	if refusal != nil {
		return refusal
	}
	if d.State.PollRunning() {
		return draft.Refuse("the board waits while a poll is open")
	}
	return d.Play(d, game, command)
}

func mayEdit(d *draft.Draft) *protocol.Error {
	switch {
	case d.ByHost():
		return nil
	case d.State.Settings.Editing == model.EditingOff:
		return ErrEditingOff
	case d.State.RoleOf(d.By.ID) != model.Editor:
		return draft.Forbid("only editors and hosts can edit the board")
	// In a group's room the player may edit, because a group of one has nobody else to do it.
	case d.State.Seated(d.By.ID) && d.State.Class == nil:
		return draft.Forbid("the player cannot edit the board: leave the seat first")
	}
	return nil
}

// Play is how most rooms play a command. An edit is made in the start position too
// where it fits, so that a river which the class has built is still there after a restart.
func Play(d *draft.Draft, game engine.Game, command engine.Command) *protocol.Error {
	position, events, refusal := Step(d, game, command)
	if refusal != nil {
		return refusal
	}
	told := tellOfStep(d, position, command, events)
	story := d.State.Backstory
	if !command.Move && !command.Fleeting {
		start, kept := carryEdit(game, command, d.State.Start, d.State.Game, position)
		setStart(d, start)
		told[0].Unkept = !kept
		story.Edited = true
	}
	setBackstory(d, story.After(told))
	return nil
}

// Step runs the game's rules on the room's position, and decides nothing.
func Step(d *draft.Draft, game engine.Game, command engine.Command) (engine.State, []engine.Event, *protocol.Error) {
	position, events, err := game.Step(d.State.Game, command)
	if err != nil {
		return position, nil, catalog.Refusal(err)
	}
	return position, events, nil
}

// StepTo puts up the position that a command led to, and leaves the start position alone.
func StepTo(d *draft.Draft, position engine.State, command engine.Command, events []engine.Event) {
	setBackstory(d, d.State.Backstory.After(tellOfStep(d, position, command, events)))
}

// tellOfStep puts up the position, tells what happened, and returns those events as the entry holds them.
func tellOfStep(d *draft.Draft, position engine.State, command engine.Command, events []engine.Event) []model.Event {
	setPosition(d, position, nextInChain(d))
	d.Entry.Command = command.Text
	first := len(d.Entry.Events)
	for i, event := range events {
		told := model.Event{Type: event.Type, Text: event.Text, Secret: event.Secret, Terse: command.Move && i == 0}
		if event.Cell != nil {
			told.Row, told.Col = new(event.Cell.Row), new(event.Cell.Col)
		}
		d.Tell(told)
	}
	return d.Entry.Events[first:]
}

// PlayRefused records a command that a prediction asked about and the game refused.
// It is a step that changes nothing, so that an undo takes back it and not the move
// before, and an export has it.
func PlayRefused(d *draft.Draft, command engine.Command) {
	d.Change().Undo = new(nextInChain(d))
	d.Entry.Command = command.Text
}

func nextInChain(d *draft.Draft) model.UndoChain {
	return model.UndoChain{Origin: d.State.Undo.Origin, At: d.Seq, Prev: d.State.Undo.At}
}
