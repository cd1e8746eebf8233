package bolt

import (
	"sync"
	"time"
)

const (
	// maxStep is the longest gap between two ticks that passes for ordinary time.
	maxStep = 24 * time.Hour
	// maxGrace gives an admin a weekend to set a clock right.
	maxGrace = 72 * time.Hour
)

// expiryClock tells the time by which rooms expire. After a jump of the system's
// clock, or a pause of the process, it stands still for a grace period. Rooms in
// use are visited again meanwhile, and a wrong clock can be set right with no loss.
type expiryClock struct {
	// step and grace do not change after start.
	step, grace time.Duration

	mu sync.Mutex
	// These are readings of the wall clock alone, since that is the one that jumps.
	ticked time.Time
	// stoodAt is the time to tell until graceEnds.
	stoodAt, graceEnds time.Time
}

func (c *expiryClock) start(now time.Time, retention time.Duration) {
	c.step, c.grace, c.ticked = min(retention/2, maxStep), min(retention, maxGrace), now.Round(0)
}

// tick must be called more often than step. It returns the jump, if there was one.
func (c *expiryClock) tick(now time.Time) (jump time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now = now.Round(0)
	switch gap := now.Sub(c.ticked); {
	case gap > c.step:
		jump, c.stoodAt, c.graceEnds = gap, c.told(c.ticked), now.Add(c.grace)
	case gap < -c.step:
		c.graceEnds = time.Time{} // It has been set right.
	}
	c.ticked = now
	return jump
}

// cutoff is the time at or before which an expiry has passed. It is right even
// before the first tick after a jump.
func (c *expiryClock) cutoff(now time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Sub(c.ticked) > c.step {
		now = c.ticked
	}
	return c.told(now)
}

func (c *expiryClock) told(now time.Time) time.Time {
	if now.Before(c.graceEnds) && c.stoodAt.Before(now) {
		return c.stoodAt
	}
	return now
}
