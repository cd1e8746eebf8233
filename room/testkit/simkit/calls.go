package simkit

import (
	"context"
	"time"

	"gridroom/room/internal/store"
)

// calls is the store as a node sees it. Only an admin's commands use the methods that it lacks.
type calls struct {
	store.Store
	link *Link
}

// write carries a call that has no reply but its error.
func (c calls) write(ctx context.Context, call func(context.Context, store.Store) error) error {
	_, err := carry(ctx, c.link, true, func(ctx context.Context, s store.Store) (any, error) { return nil, call(ctx, s) })
	return err
}

func (c calls) Ping(ctx context.Context) error {
	return c.write(ctx, func(ctx context.Context, s store.Store) error { return s.Ping(ctx) })
}

func (c calls) Create(ctx context.Context, code string, first store.Record) error {
	return c.write(ctx, func(ctx context.Context, s store.Store) error { return s.Create(ctx, code, first) })
}

func (c calls) Replace(ctx context.Context, code string, head store.Head, archive store.Archive) error {
	return c.write(ctx, func(ctx context.Context, s store.Store) error { return s.Replace(ctx, code, head, archive) })
}

func (c calls) Delete(ctx context.Context, code string) error {
	return c.write(ctx, func(ctx context.Context, s store.Store) error { return s.Delete(ctx, code) })
}

func (c calls) Discard(ctx context.Context, code string, head store.Head) error {
	return c.write(ctx, func(ctx context.Context, s store.Store) error { return s.Discard(ctx, code, head) })
}

func (c calls) Groups(ctx context.Context, class string) ([]string, error) {
	return carry(ctx, c.link, false, func(ctx context.Context, s store.Store) ([]string, error) { return s.Groups(ctx, class) })
}

func (c calls) Usage(ctx context.Context) (store.Usage, error) {
	return carry(ctx, c.link, false, func(ctx context.Context, s store.Store) (store.Usage, error) { return s.Usage(ctx) })
}

func (c calls) Stat(ctx context.Context, code string) (store.Info, error) {
	return carry(ctx, c.link, false, func(ctx context.Context, s store.Store) (store.Info, error) { return s.Stat(ctx, code) })
}

func (c calls) Snapshot(ctx context.Context, code string, seq uint64) (store.Record, error) {
	return carry(ctx, c.link, false, func(ctx context.Context, s store.Store) (store.Record, error) { return s.Snapshot(ctx, code, seq) })
}

func (c calls) Entries(ctx context.Context, code string, after uint64, limit int) ([]store.Record, error) {
	return carry(ctx, c.link, false, func(ctx context.Context, s store.Store) ([]store.Record, error) {
		return s.Entries(ctx, code, after, limit)
	})
}

func (c calls) Ballots(ctx context.Context, code string) (store.BallotBox, error) {
	return carry(ctx, c.link, false, func(ctx context.Context, s store.Store) (store.BallotBox, error) { return s.Ballots(ctx, code) })
}

func (c calls) Commit(ctx context.Context, code string, write store.Write) (store.Result, error) {
	return carry(ctx, c.link, write.Writes(), func(ctx context.Context, s store.Store) (store.Result, error) {
		asked, withheld := write, write.Writes() && c.link.strikes(WithholdsTurns, 0.67)
		if withheld {
			asked = store.Write{Node: write.Node, Head: write.Head, Unseen: write.Unseen, BallotVersion: write.BallotVersion}
		}
		result, err := s.Commit(ctx, code, asked)
		if withheld && result.Outcome == store.Committed {
			result.Outcome = store.NotYourTurn
		}
		if err != nil || result.Outcome != store.Committed && result.Outcome != store.Seen {
			return result, err
		}
		if result.Outcome == store.Committed && len(write.Entries) > 0 {
			c.link.to.followers.Notify(code, store.Notice{Node: write.Node, Entries: write.Entries})
		}
		// A write to a master that has been replaced never reaches a replica either.
		if (write.Writes() || write.Acknowledges) && (c.link.to.lacksReplica.Load() || s != c.link.to.current()) {
			return store.Result{}, errLink
		}
		return result, nil
	})
}

func (c calls) Sync(ctx context.Context, code string, sent store.Sync) (store.SyncReply, error) {
	return carry(ctx, c.link, true, func(ctx context.Context, s store.Store) (store.SyncReply, error) {
		reply, err := s.Sync(ctx, code, sent)
		if err == nil && (sent.Presence != nil || sent.Leaving) {
			c.link.to.followers.Notify(code, store.Notice{Node: sent.Node})
		}
		return reply, err
	})
}

func (c calls) Follow(code string, notify func(store.Notice)) (stop func()) {
	return c.link.to.followers.Add(code, func(notice store.Notice) {
		deliver := func() { notify(notice) }
		switch {
		case c.link.strikes(DropsNotices, 1), c.link.strikes(Stalls, 1):
		case c.link.strikes(GarblesNotices, 1):
			time.AfterFunc(c.link.upTo(LateBy), deliver)
			time.AfterFunc(c.link.upTo(LateBy), deliver)
		default:
			time.AfterFunc(c.link.upTo(maxLatency), deliver)
		}
	})
}
