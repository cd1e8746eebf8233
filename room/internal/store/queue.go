package store

import "context"

// maxQueued is the most writes that a Queue holds. Further callers wait to be added.
const maxQueued = 256

// Queue holds the writes that wait for a store's one writer. Those that arrive while
// the writer is busy make up its next batch, and so share the cost of a sync. A batch
// never waits to grow: that would save little work, and delay every move.
type Queue[T any] chan T

// NewQueue returns an empty queue.
func NewQueue[T any]() Queue[T] { return make(Queue[T], maxQueued) }

// Add queues a write, unless ctx ends or stop closes first.
func (q Queue[T]) Add(ctx context.Context, stop <-chan struct{}, write T) {
	select {
	case q <- write:
	case <-ctx.Done():
	case <-stop:
	}
}

// Serve hands each batch to handle, until stop closes. The slice is used again
// after handle returns. Only one goroutine may call Serve.
func (q Queue[T]) Serve(stop <-chan struct{}, handle func(batch []T)) {
	var batch []T
	for {
		select {
		case first := <-q:
			batch = append(batch[:0], first)
		case <-stop:
			return
		}
		for range len(q) {
			batch = append(batch, <-q)
		}
		handle(batch)
		clear(batch)
	}
}
