package rules

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
)

// MayHaveOutlook reports whether a member may be told if the board can be won:
// hosts and editors, and the player of a board that has been edited, unless it hides anything from them.
func MayHaveOutlook(state *model.State, member string) bool {
	if member == "" || state.Game.Status != engine.Playing || state.Contest.Playing() || state.Game.HasSecrets() && !state.MaySeeSecrets(member) {
		return false
	}
	return state.RoleOf(member) != model.Spectator || state.Seated(member) && state.Recap.Course.Edited
}
