// Package clock keeps a node's two times apart. Steady time measures waits, and
// means nothing on another node. Wall time is stored and shown, and can jump.
package clock

import (
	"sync/atomic"
	"time"
)

// Clock is a node's. The zero value is the machine's, and it is safe for concurrent use.
type Clock struct{ skew atomic.Int64 }

// Jump moves the wall time, as a simulation of a wrong clock does.
func (c *Clock) Jump(by time.Duration) { c.skew.Add(int64(by)) }

// Wall is the wall time, with no steady part to hide a jump.
func (c *Clock) Wall() time.Time { return time.UnixMilli(c.Read().Wall) }

// Read returns the present moment.
func (c *Clock) Read() Moment {
	now := time.Now()
	return Moment{Steady: now, Wall: now.Add(time.Duration(c.skew.Load())).UnixMilli()}
}

// Moment is one instant in both times, and so converts between them.
type Moment struct {
	Steady time.Time
	// Wall is in Unix milliseconds.
	Wall int64
}

// SteadyAt is when a wall time comes, if the clock does not jump before then.
func (m Moment) SteadyAt(wall int64) time.Time {
	return m.Steady.Add(time.Duration(wall-m.Wall) * time.Millisecond)
}

// WallAt is what the clock, as it is set now, said at a steady time.
func (m Moment) WallAt(steady time.Time) int64 { return m.Wall + steady.Sub(m.Steady).Milliseconds() }

// Reached reports whether a steady time has come. The zero time never does.
func (m Moment) Reached(steady time.Time) bool { return !steady.IsZero() && !m.Steady.Before(steady) }
