package room

// A batch can be stored without its node hearing so, and is then decided again
// on a later state. Its accepted requests are recognised, but its refusals were
// never stored. One that was accepted this time would take effect after those
// that its connection sent behind it, so it stays refused.

// verdict is a refusal that a batch arrived at, on the state at seq.
type verdict struct {
	refusal *Error
	seq     uint64
}

// earlierTries is the part of the pending requests that a batch may have held.
func (b *batch) earlierTries() []*request {
	return b.replica.pending[:min(len(b.replica.pending), maxBatch)]
}

// findOvertaken marks the refusals that an accepted request has gone past.
func (b *batch) findOvertaken() {
	var reached map[*Session]uint64
	requests := b.earlierTries()
	for i := len(requests) - 1; i >= 0; i-- {
		request := requests[i]
		seq, passed := reached[request.session]
		request.overtaken = passed && request.verdict.refusal != nil && seq >= request.verdict.seq
		if !request.tried {
			continue
		}
		if stored, accepted := b.firstAnswer(request); accepted {
			put(&reached, request.session, max(seq, stored))
		}
	}
}

// watchForReceipts fails the write if a request that the batch stopped short of
// was stored by an earlier try. Only the store can tell, if it made no change.
func (b *batch) watchForReceipts() {
	for _, request := range b.earlierTries()[len(b.answers):] {
		if !request.tried {
			continue
		}
		if _, accepted := b.firstAnswer(request); !accepted {
			b.write.Unseen = append(b.write.Unseen, request.key)
		}
	}
}
