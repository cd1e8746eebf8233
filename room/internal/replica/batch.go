package replica

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// maxBatch leaves a write room for a deadline's entry.
const maxBatch = store.MaxBatch - 1

// maxDeciding ends a batch of slow requests, such as undos, well before it would
// time out and be decided again from its start.
const maxDeciding = 50 * time.Millisecond

// batch is the front of a replica's backlog, decided on a copy of its state.
// Nothing in it counts until the store has taken its write.
type batch struct {
	replica *Replica
	head    model.Revision
	state   *model.State
	steps   []step
	answers []answer
	write   store.Write
	bytes   int
	// complete is set when no more may be added.
	complete bool
	// rosterIsFresh is set once the other nodes have been asked during the batch.
	rosterIsFresh bool
	// seqs finds the requests of this batch that were accepted, and names are
	// those that members chose in it.
	seqs  map[string]uint64
	names map[string]string
}

type step struct {
	revision model.Revision
	entry    *model.Entry
}

// answer is what a request is told once its batch is stored.
type answer struct {
	request *Request
	refusal *protocol.Error
	seq     uint64
	draft.Decision
}

func decideBatch(ctx context.Context, r *Replica) (*batch, error) {
	if err := r.loadIndex(ctx); err != nil {
		return nil, err
	}
	b := &batch{replica: r, head: r.head, state: r.state, write: store.Write{Node: r.Node, Head: r.head.Head}}
	b.findOvertaken()
	began := time.Now()
	if err := b.meetDeadline(ctx); err != nil {
		return nil, err
	}
	for request := range r.backlog.ready {
		if b.complete {
			break
		}
		switch decided, err := b.decide(ctx, request); {
		case err == nil:
			b.answers = append(b.answers, decided)
		case !errors.Is(err, errWaiting):
			return nil, err
		}
		b.complete = b.complete || time.Since(began) >= maxDeciding
	}
	if len(b.steps)+len(b.answers) == 0 {
		return nil, errAllWaiting
	}
	b.watchForReceipts()
	if len(b.steps) > 0 && b.head.SnapshotDue() {
		last := &b.steps[len(b.steps)-1]
		b.write.Snapshot, last.revision = last.revision.Snapshot()
		last.entry.Snapshot = len(b.write.Snapshot)
		b.write.Entries[len(b.steps)-1].Data = last.entry.Encode()
	}
	return b, nil
}

// meetDeadline opens the batch with the change that is due, if one is.
func (b *batch) meetDeadline(ctx context.Context) error {
	r := b.replica
	if now := r.Clock.Read(); r.deadline.waiting() || !now.Reached(rules.NextDeadline(b.state, r.roster, now)) {
		return nil
	}
	decision, refusal, err := b.consult(ctx, nil, &r.deadline, func(d *draft.Draft) *protocol.Error {
		rules.MeetDeadline(d)
		return nil
	})
	if refusal != nil {
		decision, _, err = b.consult(ctx, nil, &searches{}, func(d *draft.Draft) *protocol.Error {
			rules.AbandonDeadline(d)
			return nil
		})
	}
	if decision.Entry != nil {
		b.append(decision.Entry)
	}
	if errors.Is(err, errWaiting) {
		return nil
	}
	return err
}

// decide adds what a request does to the write.
func (b *batch) decide(ctx context.Context, request *Request) (answer, error) {
	if repeated, is, err := b.repeat(ctx, request); is {
		return repeated, err
	}
	decision, refusal, err := b.consultOn(ctx, request)
	if err != nil {
		return answer{}, err
	}
	if refusal == nil && b.replica.Usage.Full() && rules.NeedsSpace(request.Type, decision, b.state) {
		refusal = failure.StorageFull
	}
	if refusal != nil {
		b.noteRefused(request, refusal)
		return answer{request: request, refusal: refusal}, nil
	}

	member := request.from.Member.ID
	if decision.Entry != nil {
		decision.Entry.Header = model.Header{Member: member, Request: request.ID, Type: request.Type}
		b.append(decision.Entry)
	}
	if decision.Vote != "" {
		b.write.Poll, b.write.BallotSkip = b.state.Poll.ID, uint16(rand.Uint32())
		put(&b.write.Ballots, member, decision.Vote)
	}
	if decision.Name != nil {
		put(&b.names, member, *decision.Name)
	}
	b.noteAccepted(request, decision.Entry != nil)
	return answer{request: request, seq: b.head.Seq, Decision: decision}, nil
}

func (b *batch) append(entry *model.Entry) {
	entry.Prev, entry.At = b.head.ID, b.replica.Clock.Read().Wall
	record := store.Record{Head: store.Head{Seq: b.head.Seq + 1, ID: identity.NewID()}, Data: entry.Encode()}
	next, err := b.head.Next(record, entry)
	if err != nil {
		panic(fmt.Sprintf("a %s request made a change that does not fit: %v", entry.Type, err))
	}
	b.head, b.state = next, next.State.Under(b.replica.class.state)
	b.steps = append(b.steps, step{next, entry})
	b.write.Entries = append(b.write.Entries, record)
	b.bytes += len(record.Data)
	// A write holds the ballots of one poll only.
	b.complete = entry.Change.Poll != nil || b.bytes >= store.PageBytes
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
