package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
	"gridroom/room/internal/wire"
)

const (
	// patience keeps the promise of an answer within 5 s.
	patience = 4500 * time.Millisecond
	// turnPause is the longest wait for the notice that another node has had its turn.
	turnPause = 2 * time.Millisecond
	// maxLosses is how often a batch that writes nothing loses before it asks for a turn.
	maxLosses = 3
)

// errLostRace means that a batch must be decided again, and is no fault.
var errLostRace = errors.New("another node wrote first")

// request is one member's request, from its arrival to its one answer.
type request struct {
	*wire.Request
	session  *Session
	key      string
	deadline time.Time
	// receipt is the answer that the store holds for it, if it made no change.
	receipt *uint64
	// tried is set once this node may have stored it.
	tried bool
	// verdict is its last refusal, which stands once it has been overtaken.
	verdict   verdict
	overtaken bool
}

func (q *request) answer(message wire.Message) {
	q.session.viewer.Reply(wire.Encode(message))
	<-q.session.inFlight
}

func (q *request) refuse(refusal *Error) {
	q.session.refuse(q.ID, refusal)
	<-q.session.inFlight
}

// expireRequests gives up on those that have waited too long, and on all behind
// them on the same connection, which must not overtake them.
func (r *replica) expireRequests() {
	now := time.Now()
	if len(r.pending) == 0 || now.Before(r.pending[0].deadline) {
		return
	}
	stuck := map[*Session]bool{}
	r.pending = slices.DeleteFunc(r.pending, func(request *request) bool {
		if !stuck[request.session] && now.Before(request.deadline) {
			return false
		}
		stuck[request.session] = true
		request.refuse(errUnavailable)
		return true
	})
}

// commit decides a batch of requests and stores it, if the log is still the
// one that they were decided on. Refusals wait for that check too.
func (r *replica) commit(ctx context.Context) error {
	batch, err := r.decideBatch(ctx)
	if errors.Is(err, model.ErrDiverged) {
		return lostRace(r.load(ctx))
	} else if err != nil {
		return err
	}
	if r.losses >= maxLosses && !batch.write.Writes() {
		batch.write.Receipts = []store.Receipt{{Key: "turn"}}
	}

	started := time.Now()
	result, err := r.node.store.Commit(ctx, r.history.Code, batch.write)
	if err != nil {
		return err
	}
	if result.Outcome == store.Committed {
		r.node.metrics.commitSeconds.Observe(time.Since(started).Seconds())
		r.adopt(batch, result)
		return nil
	}
	r.losses++
	switch result.Outcome {
	case store.Seen:
		r.noteReceipts(result.Receipts)
		return errLostRace
	case store.NotYourTurn:
		r.retryAt = time.Now().Add(turnPause)
	}
	r.node.metrics.conflicts.Inc()
	return lostRace(r.catchUp(ctx, result.Head, result.Missing))
}

func lostRace(recovery error) error {
	if recovery != nil {
		return recovery
	}
	return errLostRace
}

func (r *replica) noteReceipts(receipts []store.Receipt) {
	seqs := map[string]*uint64{}
	for _, receipt := range receipts {
		seqs[receipt.Key] = &receipt.Seq
	}
	for _, request := range r.pending {
		if seq := seqs[request.key]; seq != nil {
			request.receipt = seq
		}
	}
}

// adopt shows a stored batch, and only then answers its requests.
func (r *replica) adopt(batch *batch, result store.Result) {
	r.losses = 0
	r.node.metrics.changes.Add(float64(len(batch.steps)))
	for _, step := range batch.steps {
		r.advance(step.point, step.entry)
	}
	if batch.write.Writes() {
		r.setWritable(true)
	}
	r.publish()
	r.adoptBallots(batch, result.BallotVersion)
	r.pending = slices.Delete(r.pending, 0, len(batch.answers))
	for _, answer := range batch.answers {
		r.deliver(answer)
	}
}

func (r *replica) deliver(answer answer) {
	request := answer.request
	if answer.refusal != nil {
		request.refuse(answer.refusal)
		return
	}
	if answer.Name != nil {
		r.rename(model.Person{ID: request.session.member.ID, Name: *answer.Name}, time.Now().UnixMilli())
	}
	if answer.Pointer != nil {
		r.pointAt(answer.Pointer.Cell)
	}
	if answer.Hint {
		r.advisor.hints = append(r.advisor.hints, answer)
	} else {
		request.answer(wire.Ack{ID: request.ID, Seq: answer.seq})
	}
}
