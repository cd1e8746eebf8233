package room

import (
	"context"
	"errors"
	"time"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
)

// open loads the room for the first time.
func (r *replica) open() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*storeTimeout)
	defer cancel()
	if err := r.joinFamily(); err != nil {
		return err
	}
	err := r.load(ctx)
	if errors.Is(err, store.ErrNotFound) && r.family.parent != nil {
		if err = r.createGroupRoom(ctx); err == nil {
			err = r.load(ctx)
		}
	}
	if err != nil {
		return err
	}
	r.frame.Writable, r.tickedAt = true, time.Now()
	r.publish()
	// Who is here on other nodes decides whether the first newcomer fits.
	r.attempt(r.pulse)
	return nil
}

// load replaces the replica with what the store holds now.
func (r *replica) load(ctx context.Context) error {
	info, err := r.node.store.Stat(ctx, r.history.Code)
	if err != nil {
		return err
	}
	point, err := r.history.AtHead(ctx, info.Head)
	if err != nil {
		return err
	}
	if r.state != nil {
		r.node.metrics.resets.Inc()
		r.node.log.Warn("a room's log no longer continues this node's copy, so its viewers are reset", "room", r.history.Code, "from", r.point.Seq, "to", point.Seq)
	}
	r.moveTo(point)
	r.events, r.reset = nil, true
	r.accepted, r.ballots, r.pulses.wanted = nil, store.BallotBox{}, true
	r.advisor.forget()
	for _, request := range r.pending {
		request.receipt = nil
	}
	return nil
}

func (r *replica) moveTo(point model.Point) {
	r.point, r.state = point, point.State.Under(r.family.class)
}

// advance takes in one stored entry.
func (r *replica) advance(point model.Point, entry *model.Entry) {
	r.moveTo(point)
	if r.accepted != nil {
		r.accepted.add(point.Seq, entry.Header)
	}
	for _, event := range entry.Events {
		r.events = append(r.events, feed.Event{Seq: point.Seq, Event: event})
	}
	if renamed := entry.Change.Rename; renamed != nil {
		r.rename(*renamed, entry.At)
	}
}

// apply takes in the records that follow the replica's head. It stops with
// model.ErrDiverged at one that does not continue it.
func (r *replica) apply(records []store.Record) error {
	for _, record := range records {
		if record.Seq < r.point.Seq || record.Head == r.point.Head {
			continue
		}
		entry, err := model.Decode(record)
		if err != nil {
			return err
		}
		point, err := r.point.Next(record, entry)
		if err != nil {
			return err
		}
		r.advance(point, entry)
	}
	return nil
}

// followNotices trusts a notice only as far as it continues the log. A pulse
// settles anything else.
func (r *replica) followNotices(records []store.Record) {
	if r.apply(records) != nil {
		r.pulses.wanted = true
	}
}

// catchUp brings the replica to a head that the store has reported, or past it.
func (r *replica) catchUp(ctx context.Context, head store.Head, missing []store.Record) error {
	err := r.apply(missing)
	if err == nil && r.point.Seq < head.Seq {
		err = r.history.Walk(ctx, r.point, head.Seq, func(point model.Point, entry *model.Entry) bool {
			r.advance(point, entry)
			return true
		})
	}
	if errors.Is(err, model.ErrDiverged) || errors.Is(err, store.ErrTrimmed) || err == nil && r.point.Head != head {
		return r.load(ctx)
	}
	return err
}

// confirm makes the replica no older than any change acknowledged so far.
func (r *replica) confirm(ctx context.Context) error {
	result, err := r.node.store.Commit(ctx, r.history.Code, store.Write{Node: r.node.id, Head: r.point.Head})
	if err != nil {
		return err
	}
	return r.catchUp(ctx, result.Head, result.Missing)
}
