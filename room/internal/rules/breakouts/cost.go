package breakouts

import (
	"math"

	"gridroom/engine"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/protocol"
)

// Each group's room stores its own copy of the board, and holds it in memory while
// a host watches. So what a breakout will cost is checked before it is accepted.
const (
	// maxBreakoutBytes bounds the boards of one breakout, and roomOverhead is the rest of a group's room.
	maxBreakoutBytes = 16 << 20
	roomOverhead     = 1 << 10
	// maxAbandoned is how many groups nobody may be attending before latecomers need
	// a locked room. They need no create key, so coming and going must not make rooms for ever.
	maxAbandoned = 500
)

// groupBytes is about what a group's room stores at first: its position and its
// start, each a second time if it has a public side.
func groupBytes(position engine.State) int64 {
	board := 2 * position.Height() * (position.Width() + len(`"199":"",`))
	if position.HasSecrets() {
		board *= 2
	}
	return int64(roomOverhead + board)
}

// affordableGroups is how many more groups the store can give this class. A class
// takes no more than it leaves for the others.
func affordableGroups(d *draft.Draft, position engine.State) int {
	return int(min(math.MaxInt32, d.Facts.Space/2/groupBytes(position)))
}

var errNoSpace = protocol.Errorf(protocol.Full, "the server has no space for more groups: its admin can delete rooms or raise the limit")

// checkCost refuses a breakout that would cost too much, and says which would not.
func checkCost(d *draft.Draft, position engine.State, students, groups int) *protocol.Error {
	fit, why := int(maxBreakoutBytes/groupBytes(position)), "this board is too large"
	if affordable := affordableGroups(d, position); affordable < fit {
		fit, why = affordable, "the server's storage is too full"
	}
	if groups <= fit {
		return nil
	}
	if fit < 1 || students > fit*draft.MaxPerRole {
		return errNoSpace
	}
	size := (students + fit - 1) / fit
	return protocol.Errorf(protocol.Full, "%s for %d groups: make groups of %d or more, or load a smaller board", why, groups, size)
}

// CheckSpaceForOne refuses one more room for the class if the store cannot spare it.
func CheckSpaceForOne(d *draft.Draft) *protocol.Error {
	if len(d.State.Groups) >= draft.MaxMembers || affordableGroups(d, d.State.BreakoutStart) < 1 {
		return errNoSpace
	}
	return nil
}

// checkLatecomer refuses one more group while too many are abandoned.
func checkLatecomer(d *draft.Draft) *protocol.Error {
	groups, position := d.State.Groups, d.State.BreakoutStart
	limit := min(maxAbandoned, int(maxBreakoutBytes/groupBytes(position)))
	if len(groups) < limit || d.State.Settings.Locked {
		return nil
	}
	attended := map[int]bool{}
	for _, person := range d.Everyone() {
		attended[d.State.GroupOf[person.ID]] = true
	}
	delete(attended, 0)
	if len(groups)-len(attended) >= limit {
		return protocol.Errorf(protocol.Full, "too many groups have been left empty: once a host locks the room, you can have one")
	}
	return nil
}
