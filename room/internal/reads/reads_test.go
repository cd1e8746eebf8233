package reads

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room/protocol"
)

// slow is a read that takes a second, and counts the times that it ends.
func slow(result string, ended *atomic.Int32) Work {
	return func(ctx context.Context) (string, *protocol.Error) {
		select {
		case <-time.After(time.Second):
			ended.Add(1)
			return result, nil
		case <-ctx.Done():
			return "", protocol.Errorf(protocol.Unavailable, "abandoned")
		}
	}
}

func TestAClassSharesOneRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, ended := NewPool(), &atomic.Int32{}
		var class sync.WaitGroup
		for i := range 400 {
			class.Go(func() {
				time.Sleep(time.Duration(i) * 10 * time.Millisecond)
				if got, refusal := pool.Do(t.Context(), "class", "game", slow("text", ended)); got != "text" {
					t.Errorf("got %q, %v", got, refusal)
				}
			})
		}
		class.Wait()
		time.Sleep(resultLife)
		pool.mu.Lock()
		defer pool.mu.Unlock()
		if ended.Load() != 1 || len(pool.reads) != 0 || pool.kept != 0 {
			t.Errorf("it was read %d times, and %d results of %d bytes are kept", ended.Load(), len(pool.reads), pool.kept)
		}
	})
}

func TestARoomWaitsForItsOwnReadsOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, ended, refused := NewPool(), &atomic.Int32{}, &atomic.Int32{}
		var class sync.WaitGroup
		for i := range 100 {
			class.Go(func() {
				if _, refusal := pool.Do(t.Context(), "loud", i, slow("", ended)); refusal == errCrowded {
					refused.Add(1)
				}
			})
		}
		synctest.Wait()
		began := time.Now()
		if got, _ := pool.Do(t.Context(), "quiet", "page", slow("text", ended)); got != "text" || time.Since(began) != time.Second {
			t.Errorf("the quiet room got %q after %v", got, time.Since(began))
		}
		if class.Wait(); ended.Load()+refused.Load() != 101 || refused.Load() == 0 {
			t.Errorf("%d were read, and %d refused", ended.Load(), refused.Load())
		}
	})
}

func TestAReadGoesOnWhileAnyoneWantsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, ended := NewPool(), &atomic.Int32{}
		hangUp := func(key string) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
			defer cancel()
			_, _ = pool.Do(ctx, "class", key, slow("text", ended))
		}
		hangUp("abandoned")
		go hangUp("wanted")
		synctest.Wait()
		if got, refusal := pool.Do(t.Context(), "class", "wanted", slow("text", ended)); got != "text" || ended.Load() != 1 {
			t.Errorf("got %q, %v, and %d reads ran to their end", got, refusal, ended.Load())
		}
	})
}
