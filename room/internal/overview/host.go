package overview

import (
	"math"
	"slices"

	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// bytesPerRound leaves room on a host's link of 50 kB/s for the class's own messages.
const bytesPerRound = 36 << 10

// host is what one connection has been sent.
type host struct {
	// editions has one for each group that it knows of.
	editions []int
	// resume is the group after the last one sent, so that each gets its turn.
	resume int
	// debt is what earlier messages took beyond their rounds' share.
	debt int
}

// next returns this round's message, or nil. The first has every board. Later
// ones have those that changed, as far as the round's share of bytes goes.
func (h *host) next(class *model.State, groups []group) *protocol.Message {
	h.debt = max(0, h.debt-bytesPerRound)
	if h.debt >= bytesPerRound {
		return nil
	}
	message, allowed := wire.Boards{Breakout: class.Breakout.ID}, bytesPerRound-h.debt
	if h.editions == nil {
		message.Base, allowed = view.NewBoard(class.BreakoutStart, false).WithoutOutput().Whole(), math.MaxInt
	}
	for len(h.editions) < len(groups) {
		h.editions = append(h.editions, 0)
	}
	for step, start := 0, h.resume; step < len(groups) && allowed > 0; step++ {
		if i := (start + step) % len(groups); h.editions[i] != groups[i].edition {
			h.editions[i], h.resume, allowed = groups[i].edition, i+1, allowed-groups[i].size
			message.Boards = append(message.Boards, groups[i].board)
		}
	}
	if len(message.Boards) == 0 {
		return nil
	}
	slices.SortFunc(message.Boards, func(a, b wire.Board) int { return a.Group - b.Group })
	encoded := wire.Encode(message)
	h.debt += len(encoded.JSON)
	return encoded
}
