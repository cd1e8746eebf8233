package solver

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/metrics"
	"gridroom/room/internal/rules/draft"
)

// bench is a pool under a fake clock, which counts the searches that ran to their end.
type bench struct {
	*Pool
	finished atomic.Int32
}

func onBench(t *testing.T, test func(*testing.T, *bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{Pool: NewPool(failure.NewReporter(slog.New(slog.DiscardHandler), metrics.New(nil)))}
		defer b.Close()
		test(t, b)
	})
}

// start returns a function that waits for the result, and says how long it took to come.
func (b *bench) start(room, key string, takes time.Duration, urgent bool) func() (any, time.Duration) {
	woken, began := make(chan time.Time, 1), time.Now()
	ticket := b.Start(room, draft.Search{Key: key, Run: func(ctx context.Context) any {
		select {
		case <-time.After(takes):
			b.finished.Add(1)
			return key
		case <-ctx.Done():
			return "gave up"
		}
	}}, urgent, func() { woken <- time.Now() })
	if ticket.Done() {
		woken <- began
	}
	synctest.Wait()
	return func() (any, time.Duration) {
		at := <-woken
		return ticket.Result(), at.Sub(began)
	}
}

const hard = 400 * time.Millisecond

func TestEqualSearchesRunOnce(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		var waits []func() (any, time.Duration)
		for i := range 200 {
			waits = append(waits, b.start(fmt.Sprint("room ", i%3), "river", hard, false))
		}
		for _, wait := range waits {
			if result, took := wait(); result != "river" || took > laneLimits[0]+hard {
				t.Fatalf("got %v after %v", result, took)
			}
		}
		if _, took := b.start("late", "river", hard, true)(); took != 0 || b.finished.Load() != 1 {
			t.Errorf("a latecomer waited %v, and the search ran %d times", took, b.finished.Load())
		}
		time.Sleep(2 * resultLife)
		if b.start("later", "river", hard, true)(); b.finished.Load() != 2 {
			t.Error("a result never lapses")
		}
	})
}

func TestALoudRoomHoldsUpNoOther(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		for i := range 200 {
			b.start("loud", fmt.Sprint(i), time.Hour, false)
		}
		time.Sleep(time.Second)
		quick, slow := laneLimits[0], laneLimits[1]
		for _, c := range []struct {
			room, key     string
			takes, within time.Duration
		}{
			{"quiet", "easy", time.Millisecond, quick + time.Millisecond},
			{"quiet", "hard", hard, 2*quick + slow + hard},
			{"loud", "the teacher's hint", hard, 2*quick + slow + hard},
		} {
			if result, took := b.start(c.room, c.key, c.takes, true)(); result != c.key || took > c.within {
				t.Errorf("%s in the %s room: got %v after %v, want it within %v", c.key, c.room, result, took, c.within)
			}
		}
	})
}

func TestASearchThatNobodyWantsIsNotRun(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		for i := range 64 {
			b.start("room", fmt.Sprint(i), time.Millisecond, false)
		}
		b.Start("room", draft.Search{Key: "unwanted", Run: func(context.Context) any {
			t.Error("it ran")
			return nil
		}}, false, func() { t.Error("it woke its room") }).Cancel()
		time.Sleep(time.Second)
	})
}

func TestAPanicEndsASearchWithoutAResult(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		woken := make(chan bool)
		faulty := draft.Search{Key: "faulty", Run: func(context.Context) any { panic("a fault") }}
		ticket := b.Start("room", faulty, true, func() { close(woken) })
		if <-woken; !ticket.Done() || ticket.Result() != nil {
			t.Errorf("done is %v, with %v", ticket.Done(), ticket.Result())
		}
	})
}
