package check

import "slices"

// Poll is the part of a state that says how a poll stands.
type Poll struct {
	// ID is 0 if the state shows no poll.
	ID    uint64
	Open  bool
	Tally State
}

// PollOf returns a state's poll.
func PollOf(state State) Poll {
	poll, _ := state["poll"].(State)
	id, _ := poll["id"].(float64)
	tally, _ := poll["tally"].(State)
	return Poll{ID: uint64(id), Open: poll["open"] == true, Tally: tally}
}

// ballot is what one member's votes in one poll may count as.
type ballot struct {
	// last is their latest vote whose ack must hold, if there is one.
	last *request
	// doubtful are the choices of votes that may or may not be stored.
	doubtful []string
}

func (c *checker) checkTallies() {
	ballots := map[uint64]map[string]ballot{}
	c.ballots = ballots
	for _, r := range c.requests {
		if r.Type != "vote" {
			continue
		}
		if ballots[r.Poll] == nil {
			ballots[r.Poll] = map[string]ballot{}
		}
		ballots[r.Poll][r.member] = c.cast(ballots[r.Poll][r.member], r)
	}
	for seq := 1; seq < len(c.states); seq++ {
		before, poll := PollOf(c.states[seq-1]), PollOf(c.states[seq])
		if before.Open && poll.ID == before.ID && !poll.Open {
			c.checkTally(poll, ballots[poll.ID])
			if first, again := Look(c.states[seq], "poll", "first_tally").(State); again {
				id := c.firstRoundOf(poll.ID)
				c.checkTally(Poll{ID: id, Tally: first}, ballots[id])
			}
		}
	}
}

// firstRoundOf is the poll that one was opened to ask again.
func (c *checker) firstRoundOf(poll uint64) uint64 { return PollOf(c.states[poll-1]).ID }

// allows reports whether a ballot may count as a choice, or with "" as no vote.
func (b ballot) allows(choice string) bool {
	return slices.Contains(b.doubtful, choice) || b.last == nil && choice == "" || b.last != nil && b.last.Choice == choice
}

func (c *checker) cast(b ballot, vote *request) ballot {
	promised := slices.ContainsFunc(vote.sends, c.promised)
	if promised && (b.last == nil || b.last.firstSentAt.Before(vote.firstSentAt)) {
		b.last = vote
	}
	// A stored vote is acknowledged when it is sent again, so a refusal shows that
	// no copy counted, unless it came from a history that was lost. A group also
	// refuses because of its class, which does not stop a copy that is on its way.
	refused := !c.IsGroup && slices.ContainsFunc(vote.sends, func(s *send) bool { return s.refused() && !c.mayRewind(s.answeredAt) })
	if slices.ContainsFunc(vote.sends, func(s *send) bool {
		return s.acknowledged() && !c.promised(s) || !promised && !refused && !s.refused()
	}) {
		b.doubtful = append(b.doubtful, vote.Choice)
	}
	return b
}

// span bounds a number of votes. Without a doubtful vote it is exact.
type span struct{ least, most int }

func (s span) holds(count int) bool { return s.least <= count && count <= s.most }

// count bounds the ballots whose choice matches.
func count(ballots map[string]ballot, matches func(choice string) bool) (s span) {
	for _, b := range ballots {
		surely := b.last != nil && matches(b.last.Choice)
		if surely || slices.ContainsFunc(b.doubtful, matches) {
			s.most++
		}
		if surely && !slices.ContainsFunc(b.doubtful, func(choice string) bool { return !matches(choice) }) {
			s.least++
		}
	}
	return s
}

func (c *checker) checkTally(poll Poll, ballots map[string]ballot) {
	total := 0
	for choice, value := range poll.Tally {
		votes, _ := value.(float64)
		total += int(votes)
		if want := count(ballots, func(other string) bool { return other == choice }); !want.holds(int(votes)) {
			c.fail(VotesAllCount, "poll %d has %v votes for %s, and the acks call for %+v", poll.ID, value, choice, want)
		}
	}
	if want := count(ballots, func(string) bool { return true }); !want.holds(total) {
		c.fail(VotesAllCount, "poll %d has %d votes, and the acks call for %+v", poll.ID, total, want)
	}
	c.Votes += total
}
