package turns

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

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
		{"a newcomer goes next", New(1, 1), "a1 a2 a3 b1", "a1 b1 a2 a3"},
		{"busy rooms alternate", New(1, 1), "a1 a2 a3 b1 b2 b3", "a1 b1 a2 b2 a3 b3"},
		{"urgency counts within a room only", New(1, 1), "a1 a2 b1 a3! a4!", "a1 b1 a3! a4! a2"},
		{"a room leaves places for others", New(2, 1), "a1 a2 b1", "a1 b1 a2"},
	} {
		if got := strings.Join(served(t, c.queue, c.calls), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.what, got, c.want)
		}
	}
}

func TestGivingUpTheWaitLeavesNothingBehind(t *testing.T) {
	queue := New(1, 1)
	release, _ := queue.Take(t.Context(), "a", false)
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := queue.Take(gone, "b", true); err == nil {
		t.Fatal("a second caller got the one place")
	}
	if release(); queue.free != 1 || len(queue.rooms) != 0 {
		t.Errorf("%d places are free, and %d rooms remembered", queue.free, len(queue.rooms))
	}
}
