package turns

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

var onePlace = Limits{Places: 1, PerOwner: 1}

// served lets calls named room+number ask in order, each for a second, and returns the order of their turns.
func served(t *testing.T, queue *Queue, calls string) (order []string) {
	synctest.Test(t, func(t *testing.T) {
		given := make(chan string, len(calls))
		for call := range strings.FieldsSeq(calls) {
			go func() {
				release, _ := queue.Take(t.Context(), call[:1], strings.HasSuffix(call, "!"))
				given <- call
				time.Sleep(time.Second)
				release()
			}()
			synctest.Wait()
		}
		time.Sleep(time.Minute)
		for len(given) > 0 {
			order = append(order, <-given)
		}
	})
	return order
}

func TestRoomsTakeTurns(t *testing.T) {
	for _, c := range []struct {
		what        string
		queue       *Queue
		calls, want string
	}{
		{"a newcomer goes next", New(onePlace), "a1 a2 a3 b1", "a1 b1 a2 a3"},
		{"busy rooms alternate", New(onePlace), "a1 a2 a3 b1 b2 b3", "a1 b1 a2 b2 a3 b3"},
		{"urgency counts within a room only", New(onePlace), "a1 a2 b1 a3! a4!", "a1 b1 a3! a4! a2"},
		{"a room with several places still alternates", New(Limits{Places: 1}), "a1 a2 a3 b1 b2", "a1 a2 b1 a3 b2"},
		{"a room leaves places for others", New(Limits{Places: 2, PerOwner: 1}), "a1 a2 b1", "a1 b1 a2"},
	} {
		if got := strings.Join(served(t, c.queue, c.calls), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.what, got, c.want)
		}
	}
}

func TestGivingUpTheWaitLeavesNothingBehind(t *testing.T) {
	queue := New(onePlace)
	release, _ := queue.Take(t.Context(), "a", false)
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := queue.Take(gone, "b", true); err == nil {
		t.Fatal("a second caller got the one place")
	}
	release()
	if queue.taken != 0 || len(queue.owners) != 0 || len(queue.line) != 0 {
		t.Errorf("%d places are taken, %d owners remembered and %d in line", queue.taken, len(queue.owners), len(queue.line))
	}
}

const job = 100 * time.Millisecond

func work(ctx context.Context, queue *Queue, name string) error {
	release, err := queue.Take(ctx, name, false)
	if err == nil {
		time.Sleep(job)
		release()
	}
	return err
}

func TestAFloodRestsAndWaitsForItselfAlone(t *testing.T) {
	for rest, want := range map[time.Duration]time.Duration{time.Second: 99 * job, job / 2: 50*job + 48*job/2 + job} {
		synctest.Test(t, func(t *testing.T) {
			queue := New(Limits{Places: 1, PerOwner: 1, Rest: rest})
			began := time.Now()
			var flood sync.WaitGroup
			for range 50 {
				flood.Go(func() { _ = work(t.Context(), queue, "flooder") })
			}
			synctest.Wait()
			if err := work(t.Context(), queue, "student"); err != nil || time.Since(began) != 2*job {
				t.Errorf("the student was done after %v, with %v", time.Since(began), err)
			}
			flood.Wait()
			if took := time.Since(began); took != want {
				t.Errorf("with rests of up to %v the flood took %v, want %v", rest, took, want)
			}
			time.Sleep(2 * job)
			queue.mu.Lock()
			defer queue.mu.Unlock()
			if len(queue.owners) != 0 {
				t.Errorf("%d owners are left", len(queue.owners))
			}
		})
	}
}

func TestWaitingIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const waiting = 20
		queue := New(Limits{Places: 1, Waiting: waiting})
		ctx, cancel := context.WithTimeout(t.Context(), job/2)
		defer cancel()
		results := make(chan error)
		for range 1 + waiting {
			go func() { results <- work(ctx, queue, "flooder") }()
		}
		synctest.Wait()
		if err := work(ctx, queue, "flooder"); !errors.Is(err, ErrCrowded) {
			t.Errorf("one call too many got %v", err)
		}
		for range waiting {
			if err := <-results; !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("a call that waited too long got %v", err)
			}
		}
		if err := <-results; err != nil {
			t.Errorf("the first call got %v", err)
		}
	})
}
