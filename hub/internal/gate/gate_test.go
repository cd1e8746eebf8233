package gate

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const job = 100 * time.Millisecond

func work() { time.Sleep(job) }

func TestAFloodWaitsForItselfAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, began := New(1, 1), time.Now()
		var flood sync.WaitGroup
		for range 50 {
			flood.Go(func() { _ = g.Do(t.Context(), "flooder", work) })
		}
		synctest.Wait()
		if err := g.Do(t.Context(), "student", work); err != nil || time.Since(began) != 2*job {
			t.Errorf("the student was done after %v, with %v", time.Since(began), err)
		}
		flood.Wait()
		if took := time.Since(began); took < 99*job {
			t.Errorf("the flood took %v, so it never rested", took)
		}
		time.Sleep(2 * job)
		g.mu.Lock()
		defer g.mu.Unlock()
		if len(g.lanes) != 0 {
			t.Errorf("%d lanes are left", len(g.lanes))
		}
	})
}

func TestWaitingIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(1, 1)
		ctx, cancel := context.WithTimeout(t.Context(), job/2)
		defer cancel()
		results := make(chan error, maxQueued)
		for range maxQueued {
			go func() { results <- g.Do(ctx, "flooder", work) }()
		}
		synctest.Wait()
		if err := g.Do(ctx, "flooder", work); !errors.Is(err, ErrCrowded) {
			t.Errorf("one call too many got %v", err)
		}
		ran := 0
		for range maxQueued {
			if <-results == nil {
				ran++
			}
		}
		if ran != 1 {
			t.Errorf("%d calls ran, though all but the first timed out waiting", ran)
		}
	})
}
