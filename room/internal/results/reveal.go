package results

import (
	"maps"
	"slices"
)

// Reveal is one showing of a question's answer, with what each student had chosen by then.
//
// A lesson's step may be shown many times, and each student counts once: by the
// first Reveal of that step that lists them. So a Reveal also lists those who saw
// the answer without having chosen, and what they choose afterwards is only practice.
type Reveal struct {
	// Poll is the id of the poll that asked, and Step the lesson's step, or 0 if a host improvised it.
	Poll uint64 `json:"poll,omitempty"`
	Step int    `json:"step,omitempty"`
	// Question is nil if the lesson's step holds it.
	Question *Question `json:"question,omitempty"`
	Outcomes []Outcome `json:"outcomes,omitempty"`

	// These say how the poll went, as the fields of the same names there do.
	SecondVote bool   `json:"second_vote,omitempty"`
	Seconds    int    `json:"seconds,omitempty"`
	Played     string `json:"played,omitempty"`
	Reason     string `json:"reason,omitempty"`
}

// Outcome is a verdict that some students share.
type Outcome struct {
	Verdict
	// Members are sorted.
	Members []string `json:"members"`
}

// Verdict is how one student did on one question.
type Verdict struct {
	// Choice is their last one. It is empty if they saw the answer without choosing.
	Choice string `json:"choice,omitempty"`
	Right  bool   `json:"right,omitempty"`
	// First is what they chose before the class was asked to vote again.
	First string `json:"first,omitempty"`
}

// Judge marks the votes of a question's last round, and of the one before if there
// were two. Both map members to choices. Someone who did not vote again stands by their first choice.
func Judge(answer string, first, last map[string]string) map[string]Verdict {
	verdicts := map[string]Verdict{}
	for _, votes := range []map[string]string{first, last} {
		for member, choice := range votes {
			verdicts[member] = Verdict{Choice: choice, Right: choice == answer, First: first[member]}
		}
	}
	return verdicts
}

// Group turns verdicts by member into their stored form, which is far smaller for a large class.
func Group(verdicts map[string]Verdict) (outcomes []Outcome) {
	places := map[Verdict]int{}
	for _, member := range slices.Sorted(maps.Keys(verdicts)) {
		verdict := verdicts[member]
		place, known := places[verdict]
		if !known {
			place = len(outcomes)
			places[verdict] = place
			outcomes = append(outcomes, Outcome{Verdict: verdict})
		}
		outcomes[place].Members = append(outcomes[place].Members, member)
	}
	return outcomes
}

// AddTo gives verdicts those of the reveal's members whom it does not list yet.
func (r Reveal) AddTo(verdicts map[string]Verdict) {
	for _, outcome := range r.Outcomes {
		for _, member := range outcome.Members {
			if _, counted := verdicts[member]; !counted {
				verdicts[member] = outcome.Verdict
			}
		}
	}
}

func (r Reveal) lists(member string) bool {
	return slices.ContainsFunc(r.Outcomes, func(outcome Outcome) bool {
		_, found := slices.BinarySearch(outcome.Members, member)
		return found
	})
}

func (r Reveal) members() (count int) {
	for _, outcome := range r.Outcomes {
		count += len(outcome.Members)
	}
	return count
}

// Equal reports whether two reveals are the same showing of an answer, as read from two records.
func (r Reveal) Equal(other Reveal) bool {
	return r.Poll == other.Poll && r.Step == other.Step && slices.EqualFunc(r.Outcomes, other.Outcomes, func(a, b Outcome) bool {
		return a.Verdict == b.Verdict && slices.Equal(a.Members, b.Members)
	})
}
