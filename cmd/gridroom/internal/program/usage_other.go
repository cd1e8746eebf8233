//go:build !linux

package program

import "time"

// usageOf knows nothing here, so a program counts as asleep for as long as it runs.
func usageOf(int) usage { return usage{} }

// hasTakenInput guesses, by giving the program time to start and then time for each line.
func (p *Process) hasTakenInput() bool {
	time.Sleep(100 * time.Millisecond)
	return time.Since(p.began) > 2*time.Second
}

// EndStrays would end what a user's programs have left running, but only Linux lets us find it.
func EndStrays(int) {}
