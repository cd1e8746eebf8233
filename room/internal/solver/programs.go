package solver

import (
	"context"
	"time"

	"gridroom/room/internal/rules/draft"
	"gridroom/room/protocol"
	"gridroom/room/turns"
)

// programLimits match the sandbox's six workers. A class and its groups hold
// at most half, so however many of their commands hang, other classes play on.
var programLimits = turns.Limits{Places: 6, PerOwner: 3}

// programPatience is many times what a command takes, and too short for anyone else in the room to notice.
const programPatience = 25 * time.Millisecond

// runProgram is Start for a run of a lecturer's program. Its result is not shared, since it may have drawn a seed.
//
// It waits a moment for the result. The room's commands are then nearly always decided one after
// another, and each finds the program paused where the last left it.
func (p *Pool) runProgram(room string, search draft.Search, wake func()) *Ticket {
	wanted := &job{}
	ended := make(chan struct{})
	ctx, cancel := context.WithCancel(p.open)
	p.running.Go(func() {
		defer cancel()
		release, err := p.programs.Take(ctx, room, false)
		if err != nil {
			return
		}
		_ = p.failures.Guard(func() *protocol.Error { // A nil result stands for the panic.
			wanted.result = search.Run(ctx)
			return nil
		})
		release()
		wanted.done.Store(true)
		close(ended)
		wake()
	})
	patience := time.NewTimer(programPatience)
	defer patience.Stop()
	select {
	case <-ended:
	case <-patience.C:
	}
	return &Ticket{wanted, cancel}
}
