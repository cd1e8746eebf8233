package redis

import (
	"context"

	goredis "github.com/redis/go-redis/v9"
)

// sharedCall is a script that goes to Redis with any others queued beside it. Redis
// syncs once for all that it reads together, and both ends make fewer system calls.
type sharedCall struct {
	ctx    context.Context
	client *goredis.Client
	// eval is the pipeline's until it closes done.
	eval *goredis.SliceCmd
	done chan struct{}
}

// sendShared returns the script's error. After one, eval must not be read.
func (s *caller) sendShared(ctx context.Context, client *goredis.Client, eval *goredis.SliceCmd) error {
	shared := &sharedCall{ctx, client, eval, make(chan struct{})}
	s.shared.Add(ctx, s.running.Done(), shared)
	select {
	case <-shared.done:
		return eval.Err()
	case <-ctx.Done():
		return ctx.Err()
	case <-s.running.Done():
		return goredis.ErrClosed
	}
}

// startPipelines sends each master its part of a batch. It never waits for Redis,
// so that one slow master holds up no other.
func (s *caller) startPipelines(batch []*sharedCall) {
	byMaster := map[*goredis.Client][]*sharedCall{}
	for _, c := range batch {
		byMaster[c.client] = append(byMaster[c.client], c)
	}
	for client, calls := range byMaster {
		s.workers.Go(func() { s.sendPipeline(client, calls) })
	}
}

// sendPipeline is bounded by the client's own time-outs, since its callers'
// deadlines differ.
func (s *caller) sendPipeline(client *goredis.Client, calls []*sharedCall) {
	defer func() {
		for _, c := range calls {
			close(c.done)
		}
	}()
	if len(calls) == 1 {
		_ = client.Process(calls[0].ctx, calls[0].eval)
		return
	}
	pipe := client.Pipeline()
	for _, c := range calls {
		if c.eval.SetErr(c.ctx.Err()); c.eval.Err() == nil {
			_ = pipe.Process(s.running, c.eval)
		}
	}
	_, err := pipe.Exec(s.running)
	for _, c := range calls {
		// A pipeline that fails as a whole may leave a call with neither.
		if c.eval.Err() == nil && c.eval.Val() == nil {
			c.eval.SetErr(err)
		}
	}
}
