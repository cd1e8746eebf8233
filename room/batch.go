package room

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"time"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/store"
)

// maxBatch leaves a write room for a deadline's entry.
const maxBatch = store.MaxBatch - 1

// maxDeciding ends a batch of slow requests, such as undos, well before it would
// time out and be decided again from its start.
const maxDeciding = 50 * time.Millisecond

// batch is the front of a replica's pending requests, decided on a copy of its
// state. Nothing in it counts until the store has taken its write.
type batch struct {
	replica *replica
	ctx     context.Context
	// err is the store's failure to answer a question that a decision asked.
	err error

	point   model.Point
	state   *model.State
	steps   []step
	answers []answer
	// seqs finds the requests of this batch that were accepted.
	seqs  map[string]uint64
	write store.Write
	bytes int
	// complete is set when no more may be added.
	complete bool
	// pulsed is set once the roster is as fresh as the batch.
	pulsed bool
	// names are those that members chose earlier in the batch.
	names map[string]string
}

type step struct {
	point model.Point
	entry *model.Entry
}

// answer is what a request is told once its batch is stored.
type answer struct {
	request *request
	refusal *Error
	seq     uint64
	rules.Decision
}

func (r *replica) decideBatch(ctx context.Context) (*batch, error) {
	if r.accepted == nil {
		index, err := readIndex(ctx, r.history, r.point.Seq)
		if err != nil {
			return nil, err
		}
		r.accepted = index
	}
	b := &batch{
		replica: r, ctx: ctx, point: r.point, state: r.state, seqs: map[string]uint64{},
		write: store.Write{Node: r.node.id, Head: r.point.Head},
	}
	b.findOvertaken()
	began := time.Now()
	b.meetDeadline(began)
	for _, request := range r.pending {
		if b.complete || b.err != nil || len(b.answers) == maxBatch {
			break
		}
		b.answers = append(b.answers, b.decide(request))
		b.complete = b.complete || time.Since(began) >= maxDeciding
	}
	b.watchForReceipts()
	if len(b.steps) > 0 && b.point.SnapshotDue() {
		last := &b.steps[len(b.steps)-1]
		b.write.Snapshot, last.point = last.point.Snapshot()
		last.entry.Snapshot = len(b.write.Snapshot)
		b.write.Entries[len(b.steps)-1].Data = last.entry.Encode()
	}
	return b, b.err
}

func (b *batch) turn(by model.Person) *rules.Turn {
	return &rules.Turn{
		World: b, Games: b.replica.node.games, Code: b.replica.code.Room,
		State: b.state, Seq: b.point.Seq + 1, Now: time.Now().UnixMilli(), By: by,
	}
}

func (b *batch) decide(request *request) answer {
	if seq, accepted := b.firstAnswer(request); accepted {
		b.write.Acknowledges = true
		return answer{request: request, seq: seq, Decision: b.lostEffects(request)}
	}
	b.write.Unseen = append(b.write.Unseen, request.key)
	if request.overtaken {
		return answer{request: request, refusal: request.verdict.refusal}
	}
	decision, refusal := b.consult(request)
	if refusal == nil && decision.Entry != nil && b.replica.node.storageFull() {
		refusal = errStorageFull
	}
	if refusal != nil {
		request.verdict = verdict{refusal, b.point.Seq}
		return answer{request: request, refusal: refusal}
	}

	member := request.session.member.ID
	if decision.Entry != nil {
		decision.Entry.Header = model.Header{Member: member, Request: request.ID, Type: request.Type}
		b.append(decision.Entry)
	} else {
		b.write.Receipts = append(b.write.Receipts, store.Receipt{Key: request.key, Seq: b.point.Seq})
	}
	if decision.Vote != "" {
		b.write.Poll = b.state.Poll.ID
		put(&b.write.Ballots, member, decision.Vote)
	}
	if decision.Name != nil {
		put(&b.names, member, *decision.Name)
	}
	b.seqs[request.key], b.write.Acknowledges, request.tried = b.point.Seq, true, true
	return answer{request: request, seq: b.point.Seq, Decision: decision}
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// firstAnswer is the guard that makes a resend change nothing.
func (b *batch) firstAnswer(request *request) (seq uint64, accepted bool) {
	if request.receipt != nil {
		return *request.receipt, true
	}
	if seq, accepted = b.seqs[request.key]; !accepted {
		seq, accepted = b.replica.accepted.seqs[request.key]
	}
	return seq, accepted
}

// lostEffects is what a resend must do again, because it is not in the log and
// may have been lost with the first answer.
func (b *batch) lostEffects(request *request) rules.Decision {
	switch _, listed := b.state.Find(request.session.member.ID); {
	case request.Type == "hint":
	case request.Type == "point" && request.tried:
	case request.Type == "set_name" && (request.tried || request.session.member.renamedAt == 0 && !listed):
	default:
		return rules.Decision{}
	}
	decision, _ := b.consult(request)
	return rules.Decision{Pointer: decision.Pointer, Name: decision.Name, Hint: decision.Hint}
}

func (b *batch) consult(request *request) (rules.Decision, *Error) {
	by := request.session.member.Person
	if name, renamed := b.names[by.ID]; renamed {
		by.Name = name
	}
	turn := b.turn(by)
	turn.Secrets = b.state.MaySeeSecrets(request.session.viewsAs)
	if refusal := b.replica.node.guard(func() *Error { return turn.Decide(request.Request) }); refusal != nil {
		return rules.Decision{}, refusal
	}
	return turn.Decision, nil
}

// guard turns a panic in a game's code into the failure of one request.
func (n *Node) guard(do func() *Error) (refusal *Error) {
	defer func() {
		if fault := recover(); fault != nil {
			n.log.Error("a game panicked", "panic", fmt.Sprint(fault), "stack", string(debug.Stack()))
			refusal = errInternal
		}
	}()
	return do()
}

func (b *batch) append(entry *model.Entry) {
	entry.Prev, entry.At = b.point.ID, time.Now().UnixMilli()
	record := store.Record{Head: store.Head{Seq: b.point.Seq + 1, ID: identity.NewID()}, Data: entry.Encode()}
	point, err := b.point.Next(record, entry)
	if err != nil {
		panic(fmt.Sprintf("a %s request made a change that does not fit: %v", entry.Type, err))
	}
	b.point, b.state = point, point.State.Under(b.replica.family.class)
	b.steps = append(b.steps, step{point, entry})
	b.write.Entries = append(b.write.Entries, record)
	b.bytes += len(record.Data)
	// A write holds the ballots of one poll only.
	b.complete = entry.Change.Poll != nil || b.bytes >= store.PageBytes
}

// StateAt implements rules.World.
func (b *batch) StateAt(seq uint64) (*model.State, bool) {
	switch stored := b.replica.point; {
	case seq > stored.Seq:
		return b.steps[seq-stored.Seq-1].point.State, true
	case seq == stored.Seq:
		return stored.State, true
	}
	point, err := b.replica.history.At(b.ctx, seq)
	if unreadable(err) {
		_ = b.replica.node.explain(b.replica.history.Code, err) // The present is whole, so the room goes on.
	} else if !errors.Is(err, store.ErrTrimmed) {
		b.fail(err)
	}
	return point.State, err == nil
}

// Present implements rules.World. It asks the other nodes before it says no.
func (b *batch) Present(member string) (model.Person, bool) {
	if _, present := b.replica.roster.find(member); !present {
		b.freshenRoster()
	}
	return b.replica.roster.find(member)
}

// Class implements rules.World.
func (b *batch) Class() (class []model.Person) {
	b.freshenRoster()
	for _, visitor := range b.replica.roster.visitors() {
		if !visitor.Projector {
			class = append(class, visitor.Person)
		}
	}
	return class
}

// Votes implements rules.World. The write then holds only if no vote follows.
func (b *batch) Votes() map[string]string {
	box, err := b.replica.node.store.Ballots(b.ctx, b.replica.history.Code)
	b.fail(err)
	b.write.BallotVersion = &box.Version
	votes := map[string]string{}
	if box.Poll == b.state.Poll.ID {
		maps.Copy(votes, box.Votes)
	}
	maps.Copy(votes, b.write.Ballots)
	return votes
}

// HasSpace implements rules.World.
func (b *batch) HasSpace(rooms int) bool { return b.replica.node.hasSpace(rooms) }

func (b *batch) freshenRoster() {
	if !b.pulsed {
		b.pulsed = true
		_, err := b.replica.tradeNotes(b.ctx)
		b.fail(err)
	}
}

func (b *batch) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}
