package crowd

import (
	"fmt"
	"math"
	"sort"
	"time"
)

// Play is what the viewers saw during a run of moves.
type Play struct {
	// Updates is the moves played times the viewers measured.
	Updates int
	// StepBytes is the largest message, with its framing, that held one move.
	StepBytes int
	// Busy is the share of the time that the generator spent on sockets.
	Busy float64

	period   time.Duration
	receipts []receipt
}

// receipt is one message's news. Its moves were due a period apart, so their
// delays are newest, newest+period and so on.
type receipt struct {
	newest time.Duration
	moves  int
}

// Play has each room's player make rate moves a second, on schedule whatever the
// server does. It returns once every reading viewer has seen the last move and
// all are acknowledged, or ErrBehind if that is more than grace after the end.
func (c *Crowd) Play(rate float64, d, grace time.Duration) (*Play, error) {
	play := &Play{period: time.Duration(float64(time.Second) / rate)}
	total := max(1, int(rate*d.Seconds())) * len(c.rooms)
	// Growing the slice would stall the loop.
	play.receipts = make([]receipt, 0, min(total/len(c.rooms)*len(c.viewers), 1<<21))
	// Rooms take turns, evenly spread over the period.
	gap := play.period / time.Duration(len(c.rooms))
	start := time.Now()
	for i, r := range c.rooms {
		r.firstMove, r.firstDue = r.moves+1, start.Add(time.Duration(i)*gap)
	}
	c.play, c.busy = play, 0
	defer func() { c.play = nil }()

	for sent := 0; sent < total || c.owed > 0 || c.unacked > 0; {
		now := time.Now()
		for ; sent < total; sent++ {
			r := c.rooms[sent%len(c.rooms)]
			if play.due(r, r.moves+1).After(now) {
				break
			}
			c.move(r)
		}
		c.busy += time.Since(now)
		if err := c.poll(); err != nil {
			return nil, err
		}
		if now.Sub(start) > d+grace {
			return nil, fmt.Errorf("%w: %d updates and %d acks are missing", ErrBehind, c.owed, c.unacked)
		}
	}
	play.Busy = c.busy.Seconds() / time.Since(start).Seconds()
	return play, nil
}

func (c *Crowd) move(r *room) {
	r.moves++
	message, wantsAck := r.move(r.moves)
	c.send(r.player, message)
	c.owed += r.readers
	if wantsAck {
		c.unacked++
	}
}

func (p *Play) due(r *room, move int) time.Time {
	return r.firstDue.Add(time.Duration(move-r.firstMove) * p.period)
}

func (p *Play) record(v *viewer, turn, size int) {
	moves := turn - v.turn
	p.receipts = append(p.receipts, receipt{time.Since(p.due(v.room, turn)), moves})
	p.Updates += moves
	if moves == 1 {
		p.StepBytes = max(p.StepBytes, size)
	}
}

// Delay is the time, from when a move was due to be sent until a viewer had it,
// within which the given share of updates arrived. Every move in a merged
// message counts, each with its own delay.
func (p *Play) Delay(share float64) time.Duration {
	wanted := int(math.Ceil(share * float64(p.Updates)))
	microseconds := sort.Search(int(time.Hour/time.Microsecond), func(limit int) bool {
		return p.within(time.Duration(limit)*time.Microsecond) >= wanted
	})
	return time.Duration(microseconds) * time.Microsecond
}

func (p *Play) within(limit time.Duration) (updates int) {
	for _, r := range p.receipts {
		if r.newest <= limit {
			updates += min(r.moves, 1+int((limit-r.newest)/p.period))
		}
	}
	return updates
}
