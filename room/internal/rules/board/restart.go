package board

import (
	"fmt"

	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

var errMayNotRestart = draft.Forbid("only a host can restart, or the player once the game has ended or while no host is here")

// Restart returns to the start position. The player needs a reason, or they could spoil what the host is showing.
func Restart(d *draft.Draft, request *wire.Request) *protocol.Error {
	if !d.ByHost() && d.State.Seated(d.By.ID) {
		hasReason := !d.Playing() || !HostIsPresent(d) || request.Unedited && editsBarAWin(d) || d.Games.Outdated(d.State.Game)
		if !hasReason {
			return errMayNotRestart
		}
	}
	return RestartOwn(d, request)
}

// RestartOwn is Restart for a board that is the player's own, so that they need no reason.
func RestartOwn(d *draft.Draft, request *wire.Request) *protocol.Error {
	state := d.State
	told := model.Event{Type: "restarted"}
	switch {
	case !d.ByHost() && !state.Seated(d.By.ID):
		return errMayNotRestart
	case request.Seq != nil && state.Undo.Origin > *request.Seq:
		return draft.Refuse("someone has just begun the next game")
	case request.Fresh && catalog.Seeded(state.Start):
		start, refusal := d.Games.Reroll(state.Start)
		if refusal != nil {
			return refusal
		}
		PutUpLevel(d, start)
	case request.Unedited:
		loaded, kept := d.StateAt(state.Backstory.Loaded)
		if !kept {
			return draft.Refuse("the room's history no longer reaches back to the level as it was loaded")
		}
		start, refusal := d.Games.Renew(loaded.Start)
		if refusal != nil {
			return refusal
		}
		PutUpLevel(d, start)
		told.Text = "without its edits"
	default:
		start, refusal := d.Games.Renew(state.Start)
		if refusal != nil {
			return refusal
		}
		BeginGame(d, start)
		// Only a rebuilt program gives another start.
		d.Change().StartsHere = start.Program != state.Start.Program
		told.Text = unkeptEdits(state.Backstory.Unkept)
	}
	tellOfNewBoard(d, told)
	return nil
}

func unkeptEdits(count int) string {
	switch count {
	case 0:
		return ""
	case 1:
		return "without 1 edit that does not fit its start"
	}
	return fmt.Sprintf("without %d edits that do not fit its start", count)
}

// editsBarAWin reports whether the player has been told that this edited board cannot be won.
func editsBarAWin(d *draft.Draft) bool {
	game, refusal := d.Games.Find(d.State.Game.Game)
	if refusal != nil || !d.State.Backstory.Edited || d.State.Game.HasSecrets() {
		return false
	}
	result, _ := d.Await(draft.Solving(game, d.State.Game))
	solution, _ := result.(engine.Solution)
	return solution.Verdict == engine.Unwinnable
}

// HostIsPresent reports whether any host is connected, and not only by a projector.
func HostIsPresent(d *draft.Draft) bool {
	for member, role := range d.State.Roles {
		if role.Role == model.Host {
			if _, present := d.Present(member); present {
				return true
			}
		}
	}
	return false
}
