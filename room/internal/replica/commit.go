package replica

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/solver"
	"gridroom/room/internal/store"
	"gridroom/room/internal/wire"
)

const (
	// turnPause is the longest wait for the notice that another node has had its turn.
	turnPause = 2 * time.Millisecond
	// maxLosses is how often a batch that writes nothing loses before it asks for a turn.
	maxLosses = 3
)

// Neither of these is a fault: the batch is to be decided again.
var (
	errLostRace   = errors.New("another node wrote first")
	errAllWaiting = errors.New("every decision waits for a search")
)

// commit decides a batch of requests and stores it, if the log is still the
// one that they were decided on. Refusals wait for that check too.
func (r *Replica) commit(ctx context.Context) error {
	decided, err := decideBatch(ctx, r)
	if errors.Is(err, model.ErrDiverged) {
		return cmp.Or(r.load(ctx), errLostRace)
	} else if err != nil {
		return err
	}
	if r.losses >= maxLosses && !decided.write.Writes() {
		decided.write.Receipts = []store.Receipt{{Key: "turn"}}
	}

	started := time.Now()
	result, err := r.Store.Commit(ctx, r.history.Code, decided.write)
	if err != nil {
		r.backlog.forgetReceipts()
		return err
	}
	if result.Outcome == store.Committed {
		r.Metrics.CommitSeconds.Observe(time.Since(started).Seconds())
		r.adopt(decided, result)
		return nil
	}
	r.losses++
	switch result.Outcome {
	case store.Seen:
		r.backlog.noteReceipts(result.Receipts)
		return errLostRace
	case store.NotYourTurn:
		r.retryAt = time.Now().Add(turnPause)
	}
	r.Metrics.Conflicts.Inc()
	return cmp.Or(r.catchUp(ctx, result.Head, result.Missing), errLostRace)
}

// adopt shows a stored batch, and only then answers its requests.
func (r *Replica) adopt(stored *batch, result store.Result) {
	r.losses = 0
	r.Usage.AddChanges(r.history.Code, stored.bytes+len(stored.write.Snapshot))
	r.Metrics.Changes.Add(float64(len(stored.steps)))
	for _, step := range stored.steps {
		r.advance(step.revision, step.entry)
	}
	if stored.write.Writes() {
		r.setWritable(true)
	}
	r.publish()
	r.crowd.AddVotes(stored.write, result.BallotVersion)
	for _, answer := range stored.answers {
		answer.request.answered = true
	}
	r.backlog = slices.DeleteFunc(r.backlog, func(request *Request) bool { return request.answered })
	for _, answer := range stored.answers {
		r.deliver(answer)
	}
}

// deliver does what a decision does outside the log, and answers its request.
func (r *Replica) deliver(answer answer) {
	request := answer.request
	if answer.refusal != nil && request.resend.mayYetLand(r.head.Head) {
		request.refuse(failure.Unavailable)
		return
	} else if answer.refusal != nil {
		r.Failures.Refused(r.code.Room, answer.refusal)
		request.refuse(answer.refusal)
		return
	}
	if answer.Name != nil {
		r.crowd.Rename(model.Person{ID: request.from.Member.ID, Name: *answer.Name}, time.Now().UnixMilli())
	}
	if answer.Pointer != nil {
		r.pointer.Point(answer.Pointer.Cell, time.Now())
		r.showPointer(time.Now())
	}
	ack := wire.Ack{ID: request.ID, Seq: answer.seq, Aim: answer.Aim}
	if !answer.Hint {
		request.from.Ack(ack)
		return
	}
	r.adviser.Ask(solver.Hint{Member: request.from.ViewsAs, Refuse: request.refuse, Answer: func(hint *wire.Hint) {
		request.from.Ack(wire.Ack{ID: ack.ID, Seq: ack.Seq, Hint: hint})
	}})
}
