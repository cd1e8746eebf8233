package store

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestABatchIsWhatWasQueuedAndNeverWaitsForMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := NewQueue[int]()
		stop := make(chan struct{})
		began := time.Now()
		go func() {
			for write := range 5 {
				queue.Add(t.Context(), stop, write)
				time.Sleep(3 * time.Millisecond)
			}
			time.Sleep(time.Second)
			close(stop)
		}()
		var got string
		queue.Serve(stop, func(batch []int) {
			got += fmt.Sprint(batch, " at ", time.Since(began), "; ")
			time.Sleep(10 * time.Millisecond)
		})
		if want := "[0] at 0s; [1 2 3] at 10ms; [4] at 20ms; "; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}
