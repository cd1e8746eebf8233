package replica

import (
	"cmp"
	"context"
	"slices"

	"gridroom/room/internal/rules"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// A request can reach a batch twice. A client that missed its answer sends it
// again, to any node; and a node that missed the store's reply decides its batch
// again, though that may have been stored. Either way it must take effect once,
// and in its sender's order.
//
// An accepted request is recognised by its key, the member's id and the request's.
// If it made an entry, that holds the key, and every replica indexes the recent
// ones. If it made none, as a vote does, the store keeps a receipt, and a write
// lists the keys that it took for new: one with a receipt fails the write.
//
// Refusals are never stored. So a request that was refused in a stored batch
// could be accepted on the next try, after those that its sender sent behind it.
// Such a request has been overtaken, and its refusal stands.
//
// The other way round, a try whose reply never came can still reach the store while
// the head stands. A refusal on that same head, which comes of something outside
// the log such as a call-back, is therefore not final.

// resend is what is known of a request's earlier tries.
type resend struct {
	key string
	// receipt is the answer that the store holds for it, if it made no change.
	receipt *uint64
	// tried is set once this node may have stored it, last by a write that follows triedAt.
	tried   bool
	triedAt store.Head
	// refusal is the last that a batch arrived at, on the state at refusedAt.
	refusal   *protocol.Error
	refusedAt uint64
	overtaken bool
}

func (past resend) mayYetLand(head store.Head) bool { return past.tried && past.triedAt == head }

func requestKey(member, id string) string { return member + ":" + id }

// firstAnswer is the guard that makes a resend change nothing.
func (b *batch) firstAnswer(request *Request) (seq uint64, accepted bool) {
	if receipt := request.resend.receipt; receipt != nil {
		return *receipt, true
	}
	if seq, accepted = b.seqs[request.resend.key]; !accepted {
		seq, accepted = b.replica.accepted.seqs[request.resend.key]
	}
	return seq, accepted
}

// repeat answers a request that must not be decided afresh, and reports whether it is one.
func (b *batch) repeat(ctx context.Context, request *Request) (repeated answer, is bool, err error) {
	if seq, accepted := b.firstAnswer(request); accepted {
		b.write.Acknowledges = true
		effects, err := b.lostEffects(ctx, request)
		return answer{request: request, seq: seq, Decision: effects}, true, err
	}
	if request.resend.overtaken {
		b.write.Unseen = append(b.write.Unseen, request.resend.key)
		return answer{request: request, refusal: request.resend.refusal}, true, nil
	}
	return answer{}, false, nil
}

// lostEffects is what a repeated request must do again, because it is not in the
// log and may have been lost with the first answer. An answer can always be given
// again. A pointer or a name cannot, where it might undo a later one.
func (b *batch) lostEffects(ctx context.Context, request *Request) (effects draft.Decision, err error) {
	if !rules.ActsOutsideLog(request.Type) {
		return effects, nil
	}
	effects, _, err = b.consultOn(ctx, request)
	if effects.Entry != nil {
		effects.Aim = nil // It would have cost a peek, which a repeat does not spend.
	}
	effects.Entry, effects.Vote = nil, ""
	if !request.resend.tried {
		member := request.from.Member.ID
		visitor, _ := b.replica.roster.Here(member)
		if _, listed := b.state.Find(member); listed || visitor.RenamedAt != 0 {
			effects.Name = nil
		}
		effects.Pointer = nil
	}
	return effects, err
}

func (b *batch) noteRefused(request *Request, why *protocol.Error) {
	b.write.Unseen = append(b.write.Unseen, request.resend.key)
	request.resend.refusal, request.resend.refusedAt = why, b.head.Seq
}

func (b *batch) noteAccepted(request *Request, madeEntry bool) {
	key := request.resend.key
	b.write.Unseen = append(b.write.Unseen, key)
	if !madeEntry {
		b.write.Receipts = append(b.write.Receipts, store.Receipt{Key: key, Seq: b.head.Seq})
	}
	put(&b.seqs, key, b.head.Seq)
	b.write.Acknowledges, request.resend.tried, request.resend.triedAt = true, true, b.write.Head
}

// findOvertaken marks the refusals that an accepted request has gone past.
func (b *batch) findOvertaken() {
	var reached map[*Sender]uint64
	for _, request := range slices.Backward(b.replica.backlog.front()) {
		past := &request.resend
		seq, passed := reached[request.from]
		past.overtaken = passed && past.refusal != nil && seq >= past.refusedAt
		if !past.tried {
			continue
		}
		if stored, accepted := b.firstAnswer(request); accepted {
			put(&reached, request.from, max(seq, stored))
		}
	}
}

// watchForReceipts fails the write if a request that the batch left out was
// stored by an earlier try. Only the store can tell, if it made no change.
func (b *batch) watchForReceipts() {
	answers := b.answers
	for _, request := range b.replica.backlog.front() {
		if len(answers) > 0 && answers[0].request == request {
			answers = answers[1:]
		} else if _, accepted := b.firstAnswer(request); request.resend.tried && !accepted {
			b.write.Unseen = append(b.write.Unseen, request.resend.key)
		}
	}
}

// noteReceipts takes in the receipts that failed a write.
func (b backlog) noteReceipts(receipts []store.Receipt) {
	seqs := map[string]*uint64{}
	for _, receipt := range receipts {
		seqs[receipt.Key] = &receipt.Seq
	}
	for _, request := range b {
		request.resend.receipt = cmp.Or(seqs[request.resend.key], request.resend.receipt)
	}
}

// forgetReceipts is for a store that may have been rewound. It can lose receipts and keep its head.
func (b backlog) forgetReceipts() {
	for _, request := range b {
		request.resend.receipt = nil
	}
}
