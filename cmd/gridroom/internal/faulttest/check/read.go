package check

import (
	"slices"
	"time"
)

// mark says that by a time, someone had been promised the log up to seq.
type mark struct {
	at  time.Time
	seq uint64
}

// promises returns a function that tells how far the log had been promised by a time.
func (c *checker) promises() func(time.Time) uint64 {
	marks := []mark{{}}
	for _, sent := range slices.Concat(c.sends...) {
		if c.promised(sent) {
			marks = append(marks, mark{sent.answeredAt, sent.answer.Seq})
		}
	}
	slices.SortFunc(marks, func(a, b mark) int { return a.at.Compare(b.at) })
	for i := 1; i < len(marks); i++ {
		marks[i].seq = max(marks[i].seq, marks[i-1].seq)
	}
	return func(at time.Time) uint64 {
		after, _ := slices.BinarySearchFunc(marks, at, func(m mark, at time.Time) int { return m.at.Compare(at) })
		return marks[after-1].seq
	}
}

// checkReads holds reads, and new requests, to all that was acknowledged on any
// node before they began.
func (c *checker) checkReads() {
	promisedBy := c.promises()
	for _, read := range c.Reads {
		if c.mayRewind(read.Asked) || c.mayRewind(read.Answered) {
			continue
		}
		if !c.isStored(read.Seq, read.State) {
			c.fail(ViewsAgree, "a read gave %v at %d, which the history does not have", read.State, read.Seq)
		}
		if promised := promisedBy(read.Asked); read.Seq < promised {
			c.fail(NeverStale, "a read gave %d after %d had been acknowledged", read.Seq, promised)
		}
	}
	for _, sent := range slices.Concat(c.sends...) {
		if promised := promisedBy(sent.firstSentAt); c.promised(sent) && sent.answer.Seq < promised {
			c.fail(NeverStale, "%v took effect at %d, though %d was acknowledged before it was sent", sent, sent.answer.Seq, promised)
		}
	}
}
