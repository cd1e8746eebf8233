package rules

import (
	"fmt"
	"maps"

	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

func (t *Turn) restart(request *wire.Request) *protocol.Error {
	state := t.State
	switch {
	case !t.mayRestart(request):
		return forbid("only a host can restart, or the player once the game has ended or while no host is here")
	case request.Seq != nil && state.Undo.Origin > *request.Seq:
		return refuse("someone has just begun the next game")
	}
	start, told := state.Start, model.Event{Type: "restarted"}
	switch unkept := state.Recap.Course.Unkept; {
	case request.Fresh && seeded(start):
		var refusal *protocol.Error
		if start, refusal = t.Games.reroll(start); refusal != nil {
			return refusal
		}
		t.setStart(start)
	case request.Unedited:
		loaded, kept := t.stateAt(state.Recap.Course.Loaded)
		if !kept {
			return refuse("the room's history no longer reaches back to the level as it was loaded")
		}
		start, told.Text = loaded.Start, "without its edits"
		t.setStart(start)
	case unkept == 1:
		told.Text = "without 1 edit that does not fit its start"
	case unkept > 1:
		told.Text = fmt.Sprintf("without %d edits that do not fit its start", unkept)
	}
	t.setBoard(start, model.UndoChain{Origin: t.Seq, At: t.Seq})
	t.resetAttempt(model.Progress{})
	t.tellOfNewBoard(told)
	return nil
}

func (t *Turn) mayRestart(request *wire.Request) bool {
	if t.byHost() || !t.State.Seated(t.By.ID) {
		return t.byHost()
	}
	ownBoard := t.State.InChallenge() || t.State.IsHomework()
	return !t.playing() || ownBoard || !t.hostIsPresent() || request.Unedited && t.editsBarAWin()
}

// editsBarAWin reports whether the player has been told that this edited board cannot be won.
func (t *Turn) editsBarAWin() bool {
	game, refusal := t.Games.Find(t.State.Game.Game)
	if refusal != nil || !t.State.Recap.Course.Edited || t.State.Game.HasSecrets() {
		return false
	}
	result, _ := t.Await(Solving(game, t.State.Game))
	solution, _ := result.(engine.Solution)
	return solution.Verdict == engine.Unwinnable
}

func (t *Turn) hostIsPresent() bool {
	for member, role := range t.State.Roles {
		if role.Role == model.Host {
			if _, present := t.present(member); present {
				return true
			}
		}
	}
	return false
}

// carryEdit makes an edit, which turned before into after, in the start position
// too, and reports whether it fits there. Pieces have moved since the start, so
// they are matched by id and not by cell.
func carryEdit(game engine.Game, command engine.Command, start, before, after engine.State) (engine.State, bool) {
	gone, added := missingFrom(after, before), missingFrom(before, after)
	start.Pieces = maps.Clone(start.Pieces)
	for _, id := range gone {
		delete(start.Pieces, id)
	}
	onlyRemoves := len(added) == 0 && model.SameRows(before.Rows, after.Rows)
	if onlyRemoves && len(gone) > 0 {
		return start, true
	}
	edited, _, err := game.Step(start, command)
	if err != nil || edited.Status != engine.Playing {
		return start, false
	}
	for _, id := range missingFrom(edited, start) {
		if _, lives := after.Pieces[id]; lives {
			return start, onlyRemoves
		}
	}
	if placed := missingFrom(start, edited); len(placed) == 1 && len(added) == 1 {
		edited.Pieces = withID(edited.Pieces, placed[0], added[0])
	} else if len(placed) > len(added) {
		return start, true // It replaced a piece with its like.
	}
	return edited, true
}

// missingFrom lists the ids of b's pieces that a does not have as they are.
func missingFrom(a, b engine.State) (ids []string) {
	for id, piece := range b.Pieces {
		if a.Pieces[id] != piece {
			ids = append(ids, id)
		}
	}
	return ids
}

// withID gives a piece another id. A piece that had that one takes the first's.
func withID(pieces map[string]engine.Piece, from, to string) map[string]engine.Piece {
	renamed := maps.Clone(pieces)
	delete(renamed, from)
	if other, taken := pieces[to]; taken {
		renamed[from] = other
	}
	renamed[to] = pieces[from]
	return renamed
}
