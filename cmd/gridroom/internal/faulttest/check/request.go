package check

import (
	"fmt"
	"slices"
	"time"
)

type requestKey struct{ member, id string }

// request is one id of one member, however often it was sent.
type request struct {
	*Request
	member      string
	firstSentAt time.Time
	sends       []*send
	// stored is the change that it made, or 0.
	stored uint64
}

// send is one copy of a request.
type send struct {
	*request
	connection string
	at         time.Time
	// seen is the seq that the connection had reached.
	seen uint64
	// answer is nil if none came.
	answer     *Message
	answeredAt time.Time
}

func (s *send) String() string { return fmt.Sprintf("%s %s on %s", s.Type, s.ID, s.connection) }

func (s *send) acknowledged() bool { return s.answer != nil && s.answer.Type == "ack" }

func (s *send) refused() bool { return s.answer != nil && s.answer.Settles() && !s.acknowledged() }

// promised reports whether a send got an ack that must hold.
func (c *checker) promised(s *send) bool { return s.acknowledged() && !c.mayLose(s.answeredAt) }

// alwaysChanges lists the requests that, once accepted, are in the log.
var alwaysChanges = []string{
	"command", "restart", "undo", "poll_open", "poll_close", "breakout_open", "breakout_close", "match_start", "match_pass", "match_stop",
	"match_plan", "poll_again", "lesson_next", "lesson_go",
}

func (c *checker) noteSend(connection Connection, event Event, seen uint64) *send {
	key := requestKey{connection.Member, event.Sent.ID}
	r := c.requests[key]
	if r == nil {
		r = &request{Request: event.Sent, member: connection.Member, firstSentAt: event.At}
		c.requests[key] = r
	}
	if event.At.Before(r.firstSentAt) {
		r.firstSentAt = event.At
	}
	sent := &send{request: r, connection: connection.Name, at: event.At, seen: seen}
	r.sends = append(r.sends, sent)
	return sent
}

// checkLog finds the request behind each entry.
func (c *checker) checkLog() {
	c.Changes += len(c.Log)
	for i, entry := range c.Log {
		if entry.Seq != uint64(i+1) || i > 0 && entry.Prev != c.Log[i-1].ID {
			c.fail(OneHistory, "change %d does not follow the one stored before it", entry.Seq)
		}
		if entry.Request == "" {
			continue
		}
		switch r := c.requests[requestKey{entry.Member, entry.Request}]; {
		case r == nil || r.Type != entry.Type || r.Type == "vote" && !c.isHomework() || r.Type == "command" && r.Text != entry.Command:
			c.fail(NothingElse, "nobody asked for change %d, %+v", entry.Seq, entry)
		case r.stored != 0:
			c.fail(NothingTwice, "%s %s made changes %d and %d", r.Type, r.ID, r.stored, entry.Seq)
		default:
			r.stored = entry.Seq
		}
	}
}

func (c *checker) checkOutcome(r *request) {
	c.Requests++
	if len(r.sends) > 1 {
		c.Resent++
	}
	if slices.ContainsFunc(r.sends, (*send).acknowledged) {
		c.Acknowledged++
	}
	if r.stored != 0 && !slices.ContainsFunc(r.sends, func(s *send) bool { return !s.refused() }) {
		c.fail(NothingElse, "%v was refused, yet made change %d", r.sends[0], r.stored)
	}
	lost := false
	for _, sent := range r.sends {
		switch {
		case c.promised(sent):
			c.checkPromise(sent)
		case sent.acknowledged():
			lost = lost || c.isMissingAt(r, sent.answer.Seq)
		case sent.refused() && r.stored != 0 && r.stored <= sent.seen && !c.mayRewind(sent.at):
			c.fail(NothingTwice, "%v was decided again, and refused, after it made change %d", sent, r.stored)
		}
	}
	if lost {
		c.Lost++
	}
}

// homeworkIsOpenAt goes by the log alone. Homework begins open.
func (c *checker) homeworkIsOpenAt(seq uint64) bool {
	open := c.isHomework()
	for _, entry := range c.Log {
		if entry.Seq <= seq && (entry.Type == "breakout_open" || entry.Type == "breakout_close") {
			open = c.isHomework() && entry.Type == "breakout_open"
		}
	}
	return open
}

func (c *checker) isMissingAt(r *request, seq uint64) bool {
	if r.Type == "breakout_open" && r.stored == 0 && c.homeworkIsOpenAt(seq) {
		return false // Opening it again changes nothing.
	}
	return r.stored != seq && (r.stored != 0 || slices.Contains(alwaysChanges, r.Type))
}

func (c *checker) checkPromise(sent *send) {
	seq := sent.answer.Seq
	if c.isMissingAt(sent.request, seq) || seq > uint64(len(c.Log)) {
		c.fail(NothingLost, "%v was acknowledged as change %d, which the log does not bear out", sent, seq)
	}
	for _, other := range sent.sends {
		switch {
		case other.acknowledged() && other.answer.Seq > seq && c.promised(other):
			c.fail(NothingTwice, "%v was acknowledged as %d, and also as %d", sent, seq, other.answer.Seq)
		case other.refused() && other.at.After(sent.answeredAt):
			c.fail(NothingTwice, "%v was decided again, and refused, after its ack", other)
		}
	}
}

// checkOrder looks at the requests that this connection alone carried, since a
// copy on another may have gone ahead. None may come before what preceded it.
func (c *checker) checkOrder(sends []*send) {
	var latest *send
	var reached uint64
	for _, sent := range sends {
		place, only := sent.stored, len(sent.sends) == 1
		if c.promised(sent) {
			place = sent.answer.Seq
		} else if !only || place == 0 {
			continue
		}
		if only && (place < reached || place == reached && sent.stored != 0) {
			c.fail(InOrder, "%v took effect at %d, ahead of %s at %d", sent, place, latest.ID, reached)
		}
		if place >= reached {
			latest, reached = sent, place
		}
	}
}
