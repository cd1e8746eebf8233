package results

import "slices"

// A lesson bounds its own steps, but a host may improvise without end. A room keeps
// the latest improvised questions that fit both of these limits.
const (
	MaxImprovised         = 500
	maxImprovisedVerdicts = 200_000
)

// Record is a room's results. It is part of the room's state, so it lasts as long as
// the room does, however much of the history is trimmed.
type Record struct {
	// Reveals are oldest first.
	Reveals []Reveal `json:"reveals,omitempty"`
	// Overflowed is set once an improvised question has had to make way.
	Overflowed bool `json:"overflowed,omitempty"`
	// OlderUpTo is the room's last change in format 1 or 2. Those formats have no
	// Record, so the results up to there are read from the log.
	OlderUpTo uint64 `json:"older_up_to,omitempty"`
}

// With returns the record with more added to its end.
func (r Record) With(more Record) Record {
	r.Overflowed = r.Overflowed || more.Overflowed
	r.OlderUpTo = max(r.OlderUpTo, more.OlderUpTo)
	if len(more.Reveals) == 0 {
		return r
	}
	r.Reveals = slices.Concat(r.Reveals, more.Reveals)

	questions, verdicts := 0, 0
	for i, reveal := range slices.Backward(r.Reveals) {
		if reveal.Step != 0 {
			continue
		}
		questions++
		verdicts += reveal.members()
		if questions > MaxImprovised || verdicts > maxImprovisedVerdicts {
			r.Reveals = slices.Delete(r.Reveals, i, i+1)
			r.Overflowed = true
		}
	}
	return r
}

// Counted returns the verdict that counts for each member who has seen a step's answer,
// and whether it has been revealed at all. It leaves out what the poll with the id except revealed.
func (r Record) Counted(step int, except uint64) (verdicts map[string]Verdict, revealed bool) {
	verdicts = map[string]Verdict{}
	for _, reveal := range r.Reveals {
		if reveal.Step == step && (except == 0 || reveal.Poll != except) {
			reveal.AddTo(verdicts)
			revealed = true
		}
	}
	return verdicts, revealed
}

// Missed reports whether the answer to some step has been revealed, but never to this member.
func (r Record) Missed(member string) bool {
	seen := map[int]bool{}
	for _, reveal := range r.Reveals {
		if reveal.Step != 0 {
			seen[reveal.Step] = seen[reveal.Step] || reveal.lists(member)
		}
	}
	for _, saw := range seen {
		if !saw {
			return true
		}
	}
	return false
}
