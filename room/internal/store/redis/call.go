package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"gridroom/room/internal/store"
)

const (
	// slotWait is how long a call waits for a Cluster slot that is on the move.
	slotWait  = 2 * time.Second
	slotRetry = 10 * time.Millisecond
	// bulkSlotWait is the same for a restore, which has an admin's patience.
	bulkSlotWait = 30 * time.Second
	// bulkTimeout allows for a whole room in one request.
	bulkTimeout = 2 * time.Minute
)

// caller runs scripts on rooms, and scans for them, on whichever master holds them.
type caller struct {
	servers *servers
	prefix  string
	guard   *guard
	options store.Options
	news    *news
	shared  store.Queue[*sharedCall]

	// running ends when the store closes, and workers counts its goroutines.
	running context.Context
	workers sync.WaitGroup
}

// call is one run of a script. The store does its own retrying and Cluster
// routing, because go-redis would resend a write whose reply was lost, and cannot
// send WAIT down the same connection as a script.
type call struct {
	script *script
	keys   []string
	// code is the room of a script that begins with room.lua.
	code string
	args []any
	// shared lets the call go in one pipeline with other rooms'.
	shared bool
	// wait holds the call to the guard's terms, as any must whose success is passed on.
	wait bool
	// once marks a call that must not be resent while its outcome is unknown.
	once bool
	bulk bool
}

// answer is a script's reply.
type answer struct {
	*reply
	// unreplicated is set if the call waited for replicas in vain.
	unreplicated error
}

// roomKeys are in the order that room.lua names them. The braces keep them in
// one Cluster slot.
func (s *caller) roomKeys(code string) []string {
	base := s.prefix + "{" + code + "}:"
	return []string{base + "room", base + "log", base + "snapshots", base + "ballots", base + "receipts"}
}

// onRoom runs a script that begins with room.lua.
func (s *caller) onRoom(ctx context.Context, code string, c call) (answer, error) {
	if store.CheckCode(code) != nil {
		return answer{}, store.ErrNotFound
	}
	c.code, c.keys = code, s.roomKeys(code)
	return s.run(ctx, c)
}

// write runs a call whose reply says nothing more than that it is done.
func (s *caller) write(ctx context.Context, c call) error {
	c.wait = true
	got, err := s.run(ctx, c)
	return cmp.Or(err, got.unreplicated)
}

// attempt is how the next try at a call differs from the first.
type attempt struct {
	// address is the Cluster node that a redirect named.
	address string
	asking  bool
	// source is set once a server has turned out not to know the script.
	source bool
}

func (s *caller) run(ctx context.Context, c call) (answer, error) {
	var next attempt
	began, resent, patience := time.Now(), false, slotWait
	if c.bulk {
		patience = bulkSlotWait
	}
	for {
		result, err := s.try(ctx, c, next)
		if err == nil {
			return result, nil
		}
		moved, isMoved := goredis.IsMovedError(err)
		asked, isAsked := goredis.IsAskError(err)
		_, refused := errors.AsType[goredis.Error](err)
		switch {
		case goredis.HasErrorPrefix(err, "NOSCRIPT") && !next.source:
			next.source = true
		case (isMoved || isAsked || goredis.IsTryAgainError(err)) && time.Since(began) < patience:
			if isMoved {
				s.servers.refresh()
			}
			if next.address != "" || moved+asked == "" {
				sleep(ctx, slotRetry)
			}
			next.address, next.asking = moved+asked, isAsked
		case errors.Is(err, errUnsafe):
			return answer{}, err
		case refused:
			if goredis.IsClusterDownError(err) || goredis.IsReadOnlyError(err) {
				s.servers.refresh()
			}
			return answer{}, translate(err)
		default:
			s.servers.refresh()
			if c.once || resent || ctx.Err() != nil {
				return answer{}, translate(err)
			}
			resent, next = true, attempt{}
		}
	}
}

// try makes one round trip.
func (s *caller) try(ctx context.Context, c call, how attempt) (answer, error) {
	if err := ctx.Err(); err != nil {
		return answer{}, err
	}
	client, err := s.servers.master(ctx, c.keys[0], how.address)
	if err != nil {
		return answer{}, err
	}
	var terms terms
	if c.wait {
		terms = s.guard.termsOf(client)
	}
	if terms.refusal != nil {
		return answer{}, terms.refusal
	}
	if c.bulk {
		client = client.WithTimeout(bulkTimeout)
	}
	eval := s.command(ctx, c, how.source)
	var wait *goredis.IntCmd
	replicaWait := replicaWait(client.Options().ReadTimeout)
	if terms.replicas > 0 {
		wait = goredis.NewIntCmd(ctx, "wait", terms.replicas, replicaWait.Milliseconds())
	}
	switch {
	case wait != nil || how.asking:
		err = sendTogether(ctx, client, how.asking, eval, wait)
	case c.shared:
		err = s.sendShared(ctx, client, eval)
	default:
		err = client.Process(ctx, eval)
	}
	if err != nil {
		return answer{}, err
	}
	result := answer{reply: newReply(eval.Val())}
	switch {
	case wait == nil:
	case wait.Err() != nil:
		result.unreplicated = fmt.Errorf("redis: waiting for replicas: %w", wait.Err())
	case wait.Val() < int64(terms.replicas):
		result.unreplicated = fmt.Errorf("redis: %d of %d replicas confirmed the write within %v%s",
			wait.Val(), terms.replicas, replicaWait, terms.advice)
	}
	return result, nil
}

// replicaWait is how long a write waits for its replicas. WAIT must answer before
// the read gives up, and would take 0 to mean for ever.
func replicaWait(readTimeout time.Duration) time.Duration {
	if half := readTimeout / 2; half >= time.Millisecond {
		return half
	}
	return defaultReadTimeout / 2
}

func (s *caller) command(ctx context.Context, c call, withSource bool) *goredis.SliceCmd {
	args := make([]any, 0, 5+len(c.keys)+len(c.args))
	if withSource {
		args = append(args, "eval", c.script.source, len(c.keys))
	} else {
		args = append(args, "evalsha", c.script.hash, len(c.keys))
	}
	for i := range c.keys {
		args = append(args, &c.keys[i]) // Unlike a string, a pointer goes into args with no allocation.
	}
	if c.code != "" {
		args = append(args, s.news.channel(c.code), s.options.Retention.Milliseconds())
	}
	return goredis.NewSliceCmd(ctx, append(args, c.args...)...)
}

// sendTogether uses one connection, as both ASKING and WAIT need. It returns
// the script's error; wait keeps its own.
func sendTogether(ctx context.Context, client *goredis.Client, asking bool, eval *goredis.SliceCmd, wait *goredis.IntCmd) error {
	pipe := client.Pipeline()
	if asking {
		pipe.Do(ctx, "asking")
	}
	_ = pipe.Process(ctx, eval)
	if wait != nil {
		_ = pipe.Process(ctx, wait)
	}
	_, err := pipe.Exec(ctx)
	if eval.Err() != nil || eval.Val() != nil {
		return eval.Err()
	}
	return err
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
