package board

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Load puts up another level.
func Load(d *draft.Draft, request *wire.Request) *protocol.Error {
	position, refusal := d.Games.Open(request.Level)
	if refusal != nil {
		return refusal
	}
	PutUpLevel(d, position)
	tellOfNewBoard(d, model.Event{Type: "loaded", Text: position.Game})
	return nil
}

// Undo takes back the latest command that still stands.
func Undo(d *draft.Draft, request *wire.Request) *protocol.Error {
	if request.Seq != nil && d.State.Undo.At > *request.Seq {
		return draft.Refuse("the board changed just as you asked, so nothing was undone")
	}
	if !d.State.Undo.CanUndo() {
		return draft.Refuse("there is no move or edit to undo")
	}
	return restore(d, d.State.Undo.Prev, "undone")
}

// Rewind puts back the board of an earlier change, whichever game that was.
func Rewind(d *draft.Draft, request *wire.Request) *protocol.Error {
	if request.Seq == nil {
		return wire.Missing("seq")
	}
	if *request.Seq >= d.Seq {
		return draft.Refuse("there is no change %d yet: the room is at %d", *request.Seq, d.Seq-1)
	}
	return restore(d, *request.Seq, "rewound")
}

func restore(d *draft.Draft, seq uint64, event string) *protocol.Error {
	earlier, kept := d.StateAt(seq)
	if !kept {
		return draft.Refuse("the room's history no longer reaches back to change %d", seq)
	}
	PutBack(d, earlier.Game, model.Past{Undo: earlier.Undo, Backstory: earlier.Backstory})
	setStart(d, earlier.Start)
	tellOfNewBoard(d, model.Event{Type: event})
	return nil
}

// PutUpLevel begins a game on a position, which restarts then return to.
func PutUpLevel(d *draft.Draft, position engine.State) {
	setPosition(d, position, model.UndoChain{Origin: d.Seq, At: d.Seq})
	d.Change().StartsHere = true
	setBackstory(d, model.Backstory{Loaded: d.Seq})
}

// BeginGame begins another game on the same level.
func BeginGame(d *draft.Draft, position engine.State) {
	setPosition(d, position, model.UndoChain{Origin: d.Seq, At: d.Seq})
	setBackstory(d, d.State.Backstory.Restarted())
}

// PutBack returns to an earlier position, from where undos go on as they would have then.
func PutBack(d *draft.Draft, position engine.State, past model.Past) {
	setPosition(d, position, past.Undo)
	setBackstory(d, past.Backstory)
}

// setPosition also takes down any poll, which was about the board before.
func setPosition(d *draft.Draft, position engine.State, chain model.UndoChain) {
	change := d.Change()
	change.Game = model.DiffBoard(d.State.Game, position)
	change.Undo = &chain
	if d.State.Poll != nil {
		change.Poll = &model.Poll{}
	}
}

func setStart(d *draft.Draft, position engine.State) {
	d.Change().Start = model.DiffBoard(d.State.Start, position)
}

func setBackstory(d *draft.Draft, story model.Backstory) {
	if story != d.State.Backstory {
		d.Change().Backstory = new(story)
	}
}

// tellOfNewBoard also says that a poll was cut short, if one was.
func tellOfNewBoard(d *draft.Draft, event model.Event) {
	d.Tell(event)
	if d.State.PollRunning() {
		d.Tell(model.Event{Type: "poll_cancelled"})
	}
}
