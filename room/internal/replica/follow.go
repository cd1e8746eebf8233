package replica

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/feed"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/lessons"
	"gridroom/room/internal/store"
)

// open loads the room for the first time.
func (r *Replica) open() error {
	if r.code.Group != 0 {
		if refusal := r.class.join(r.pool, r.code.Room, &r.inbox); refusal != nil {
			return refusal
		}
		defer r.class.waitToHandleBoard()()
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*StoreTimeout)
	defer cancel()
	err := r.load(ctx)
	if errors.Is(err, store.ErrNotFound) && r.code.Group != 0 {
		if err = createGroupRoom(ctx, r.Env, r.class.state, r.code); err == nil {
			err = r.load(ctx)
		}
	}
	if err == nil && r.code.Group != 0 && lessons.IsStray(r.head.State, r.class.state, r.code) {
		if err = r.class.replaceStray(ctx, r.Env, r.head, r.code); err == nil {
			r.state = nil // Nobody has been shown it, so this is no reset.
			err = r.load(ctx)
		}
	}
	if err != nil {
		return err
	}
	r.frame.Writable, r.tickedAt = true, time.Now()
	r.publish()
	// Who is here on other nodes decides whether the first newcomer fits.
	r.attempt(r.sync)
	return nil
}

// load replaces the replica with what the store holds now.
func (r *Replica) load(ctx context.Context) error {
	info, err := r.Store.Stat(ctx, r.history.Code)
	if err != nil {
		return err
	}
	head, err := r.history.AtHead(ctx, info.Head)
	if err != nil {
		return err
	}
	if r.state != nil {
		r.Metrics.Resets.Inc()
		r.Log.Warn("a room's log no longer continues this node's copy, so its viewers are reset",
			"room", r.history.Code, "from", r.head.Seq, "to", head.Seq)
	}
	r.head, r.state = head, head.State.Under(r.class.state)
	r.events, r.reset = nil, true
	r.accepted, r.exchange.Wanted = nil, true
	r.crowd.ForgetBallots()
	r.adviser.Forget()
	r.backlog.forgetReceipts()
	return nil
}

// advance takes in one stored entry.
func (r *Replica) advance(next model.Revision, entry *model.Entry) {
	r.head, r.state = next, next.State.Under(r.class.state)
	r.recent.Pass(next, r.state)
	if r.accepted != nil {
		r.accepted.add(next.Seq, entry.Header)
	}
	for _, event := range entry.Events {
		r.events = append(r.events, feed.Event{Seq: next.Seq, Event: event})
	}
	for _, person := range entry.Change.Enqueue {
		r.roster.Miss(person.ID, time.Now()) // They may be on a node that has yet to say so.
	}
	if renamed := entry.Change.Rename; renamed != nil {
		r.crowd.Rename(*renamed, entry.At)
	}
	r.deadline.reset()
}

// apply takes in the records that follow the replica's head. It stops with
// model.ErrDiverged at one that does not continue it.
func (r *Replica) apply(records []store.Record) error {
	for _, record := range records {
		if record.Seq < r.head.Seq || record.Head == r.head.Head {
			continue
		}
		entry, err := model.Decode(record)
		if err != nil {
			return err
		}
		next, err := r.head.Next(record, entry)
		if err != nil {
			return err
		}
		r.advance(next, entry)
	}
	return nil
}

// catchUp brings the replica to a head that the store has reported, or past it.
func (r *Replica) catchUp(ctx context.Context, head store.Head, missing []store.Record) error {
	err := r.apply(missing)
	if err == nil && r.head.Seq < head.Seq {
		err = r.history.Walk(ctx, r.head, head.Seq, func(next model.Revision, entry *model.Entry) bool {
			r.advance(next, entry)
			return true
		})
	}
	if errors.Is(err, model.ErrDiverged) || errors.Is(err, store.ErrTrimmed) || err == nil && r.head.Head != head {
		return r.load(ctx)
	}
	return err
}

// confirm makes the replica no older than any change acknowledged so far.
func (r *Replica) confirm(ctx context.Context) error {
	result, err := r.Store.Commit(ctx, r.history.Code, store.Write{Node: r.Node, Head: r.head.Head})
	if err != nil {
		return err
	}
	return r.catchUp(ctx, result.Head, result.Missing)
}

// sync trades presence with the other nodes, and catches up on the changes and
// votes that no notice told of.
func (r *Replica) sync(ctx context.Context) error {
	r.exchange.Wanted = false
	defer func() { r.exchange.SyncedAt = time.Now() }()
	reply, err := r.tradePresence(ctx)
	if err != nil {
		// A store that refuses writes can still be read.
		if ctx.Err() == nil {
			_ = r.confirm(ctx)
		}
		return err
	}
	if err := r.catchUp(ctx, reply.Head, nil); err != nil {
		return err
	}
	r.setWritable(true)
	if r.state.Poll == nil || reply.BallotVersion == r.crowd.BallotVersion() {
		return nil
	}
	box, err := r.Store.Ballots(ctx, r.history.Code)
	if err == nil {
		r.publish()
		r.crowd.SetBallots(box)
	}
	return err
}

func (r *Replica) tradePresence(ctx context.Context) (store.SyncReply, error) {
	reply, err := r.Store.Sync(ctx, r.history.Code, r.exchange.Outgoing())
	if err == nil {
		for _, visitor := range r.exchange.Incoming(reply, time.Now()) {
			r.crowd.Rename(visitor.Person, visitor.RenamedAt)
		}
	}
	return reply, err
}

// followClass brings a breakout room up to date with its class. With confirm,
// that is no older than any change acknowledged so far.
func (r *Replica) followClass(confirm bool) {
	matters, ended := r.class.follow(r.head.State, confirm)
	if matters {
		r.state = r.head.State.Under(r.class.state)
	}
	if ended == nil && r.code.Group != 0 && lessons.IsStray(r.head.State, r.class.state, r.code) {
		ended = failure.Unavailable // Its next opening replaces it.
	}
	r.ended = cmp.Or(r.ended, ended)
}
