package store

import (
	"context"
	"slices"
	"time"
)

const (
	// LongestWait keeps a commit's wait under 5 ms, as a timer may be 1 ms late.
	LongestWait = 4 * time.Millisecond
	// A room is committing if it has done so within companyWindow. With fewer
	// than minCompany such rooms, a wait would seldom be joined by another.
	companyWindow = 25 * time.Millisecond
	minCompany    = 3
	// maxCompany is a batch large enough that waiting for more would save little.
	maxCompany = 16
	// maxGathered is the most writes that wait in the queue.
	maxGathered = 256
)

// Gatherer puts writes into batches, so that rooms share the cost of a sync.
// A batch waits for more only while other rooms are committing, and only until it
// has as many writes as there are such rooms. A lone room never waits.
type Gatherer[T any] struct {
	queue chan arrival[T]
	wait  time.Duration

	// The rest belongs to the one goroutine that calls Next.
	timer *time.Timer
	// company is the rooms that committed lately, each once, the latest last.
	company []sighting
}

type arrival[T any] struct {
	sighting
	write T
}

type sighting struct {
	code string
	at   time.Time
}

// NewGatherer returns a Gatherer whose batches wait for up to wait.
func NewGatherer[T any](wait time.Duration) *Gatherer[T] {
	return &Gatherer[T]{queue: make(chan arrival[T], maxGathered), wait: wait, timer: time.NewTimer(0)}
}

// Add queues a write, unless ctx ends or stop closes first. code names the room
// that is committing, and is empty for any other write.
func (g *Gatherer[T]) Add(ctx context.Context, stop <-chan struct{}, code string, write T) bool {
	select {
	case g.queue <- arrival[T]{sighting{code, time.Now()}, write}:
		return true
	case <-ctx.Done():
	case <-stop:
	}
	return false
}

// Next waits for a batch and returns it in buffer's storage, or nil once stop closes.
func (g *Gatherer[T]) Next(stop <-chan struct{}, buffer []T) []T {
	var first arrival[T]
	select {
	case first = <-g.queue:
	case <-stop:
		return nil
	}
	batch := g.take(buffer[:0], first)
	// The time that it spent behind the last batch counts as part of its wait.
	wait := g.wait - time.Since(first.at)
	if wait <= 0 || !g.expectsMore(batch) {
		return batch
	}
	g.timer.Reset(wait)
	defer g.timer.Stop()
	for g.expectsMore(batch) {
		select {
		case next := <-g.queue:
			batch = g.take(batch, next)
		case <-g.timer.C:
			return batch
		}
	}
	return batch
}

// take adds an arrival to a batch, and all that are queued behind it.
func (g *Gatherer[T]) take(batch []T, next arrival[T]) []T {
	for behind := len(g.queue); ; behind-- {
		g.note(next.sighting)
		if batch = append(batch, next.write); behind == 0 {
			return batch
		}
		next = <-g.queue
	}
}

func (g *Gatherer[T]) note(now sighting) {
	g.company = slices.DeleteFunc(g.company, func(then sighting) bool {
		return then.code == now.code || now.at.Sub(then.at) > companyWindow
	})
	if now.code == "" {
		return
	}
	if len(g.company) == maxCompany {
		g.company = slices.Delete(g.company, 0, 1)
	}
	g.company = append(g.company, now)
}

func (g *Gatherer[T]) expectsMore(batch []T) bool {
	return len(g.company) >= minCompany && len(batch) < len(g.company)
}
