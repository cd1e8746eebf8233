package board

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// ErrSecretHint refuses a hint that would give hidden cells away.
var ErrSecretHint = draft.Forbid("a hint would give away what the game hides from you")

// Hint has the request's ack wait for a winning run.
func Hint(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if refusal := d.Games.Require(d.State.Game, engine.Solving); refusal != nil {
		return refusal
	}
	if d.State.Game.HasSecrets() && !d.Secrets {
		return ErrSecretHint
	}
	if !d.Playing() {
		return draft.ErrGameOver
	}
	d.Hint = true
	return nil
}

// MayHaveOutlook reports whether a member may be told if the board can be won.
// That is half a hint, so it is for nobody in a match, a challenge or a homework.
func MayHaveOutlook(state *model.State, member string) bool {
	switch kind := state.Kind(); {
	case kind == model.MatchRoom || kind == model.ChallengeRoom || kind == model.StudentRoom:
		return false
	case member == "" || state.Game.Status != engine.Playing:
		return false
	case state.Game.HasSecrets() && !state.MaySeeSecrets(member):
		return false
	}
	// The player is told only of an edited board, which the editors may have made hopeless.
	return state.RoleOf(member) != model.Spectator || state.Seated(member) && state.Backstory.Edited
}

// Point marks a cell on every screen, or none.
func Point(d *draft.Draft, request *wire.Request) *protocol.Error {
	row, col, board := request.Row, request.Col, d.State.Game
	switch {
	case row == nil && col == nil:
		d.Pointer = &wire.Pointer{}
	case row == nil || col == nil:
		return draft.Invalid(`give both "row" and "col", or neither to stop pointing`)
	case *row < 0 || *row >= board.Height() || *col < 0 || *col >= board.Width():
		return draft.Refuse("row %d, column %d is off the board", *row, *col)
	default:
		d.Pointer = &wire.Pointer{Cell: &engine.Cell{Row: *row, Col: *col}}
	}
	return nil
}
