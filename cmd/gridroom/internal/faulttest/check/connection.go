package check

import (
	"reflect"
	"slices"
	"time"
)

func (c *checker) replayHistory() {
	c.states = []State{c.Start}
	for i, patch := range c.Patches {
		if patch.From != uint64(i) || patch.Seq != patch.From+1 {
			c.fail(PatchesChain, "the history's patch %d goes from %d to %d", i+1, patch.From, patch.Seq)
		}
		c.states = append(c.states, Merge(c.states[i], patch.Diff))
	}
	if len(c.Patches) != len(c.Log) {
		c.fail(OneHistory, "the history has %d changes and the log %d", len(c.Patches), len(c.Log))
	}
}

func (c *checker) isStored(seq uint64, state State) bool {
	c.Views++
	return seq < uint64(len(c.states)) && reflect.DeepEqual(own(state), own(c.states[seq]))
}

// own leaves out what a group's room shows of its class, which changes with no entry in its log.
func own(state State) State {
	if state["parent"] == nil {
		return state
	}
	return Merge(state, State{"parent": State{"open": nil}})
}

// client follows a connection as its client did.
type client struct {
	*checker
	Connection
	seq   uint64
	state State
	// astray is set while the state is not a stored one, so that one fault is reported once.
	astray     bool
	unanswered []*send
}

// replayConnection checks what one connection can show alone, and returns its sends.
func (c *checker) replayConnection(connection Connection) (sends []*send) {
	client := &client{checker: c, Connection: connection}
	for _, event := range connection.Events {
		if event.Sent != nil {
			sent := c.noteSend(connection, event, client.seq)
			sends, client.unanswered = append(sends, sent), append(client.unanswered, sent)
			continue
		}
		switch event.Received.Type {
		case "snapshot", "patch":
			client.show(event)
		case "ack", "error":
			client.answer(event)
		}
	}
	if !connection.Open {
		return sends
	}
	for _, sent := range client.unanswered {
		c.fail(OneAnswer, "%v was never answered", sent)
	}
	if head := uint64(len(c.Log)); client.seq != head || !c.isStored(head, client.state) {
		c.fail(ViewsAgree, "%s ended at %d with %v, and the log at %d", connection.Name, client.seq, client.state, head)
	}
	return sends
}

func (c *client) show(event Event) {
	message := event.Received
	if message.Type == "snapshot" {
		if message.Seq < c.seq && !c.mayRewind(event.At) {
			c.fail(NeverStale, "%s was set back from %d to %d with no failover", c.Name, c.seq, message.Seq)
		}
		c.state = message.State
	} else {
		if c.state == nil || message.From != c.seq || message.Seq <= message.From {
			c.fail(PatchesChain, "%s, at %d, got a patch from %d to %d", c.Name, c.seq, message.From, message.Seq)
		}
		c.state = Merge(c.state, message.Diff)
	}
	c.seq = message.Seq
	astray := !c.isStored(c.seq, c.state) && !c.mayRewind(event.At)
	if astray && !c.astray {
		c.fail(ViewsAgree, "%s was shown %v at %d, which the history does not have", c.Name, c.state, c.seq)
	}
	c.astray = astray
}

// mayBeGone reports whether a group's members may be too late for its room: nobody
// opened it before the next breakout, or a failover took it back.
func (c *checker) mayBeGone(at time.Time) bool {
	mayTake := func(f Failover) bool { return f.covers(at) || f.Lossy && f.From.Before(at) }
	return c.IsGroup && (c.Start == nil || slices.ContainsFunc(c.Failovers, mayTake))
}

func (c *client) answer(event Event) {
	message := event.Received
	vanished := (message.Code == "ended" || message.Code == "not_found") && c.mayBeGone(event.At)
	if message.Type == "error" && !vanished && !slices.Contains([]string{"refused", "forbidden", Unavailable}, message.Code) {
		c.fail(OneAnswer, "%s got %s, which nothing in a run calls for", c.Name, message.Code)
	}
	if message.ID == "" {
		return // It explains a close.
	}
	place := slices.IndexFunc(c.unanswered, func(s *send) bool { return s.ID == message.ID })
	if place < 0 {
		c.fail(OneAnswer, "%s got an %s for %s, which was not waiting for one", c.Name, message.Type, message.ID)
		return
	}
	sent := c.unanswered[place]
	sent.answer, sent.answeredAt = message, event.At
	if message.Type == "ack" {
		if place > 0 {
			c.fail(OneAnswer, "%v was acknowledged before %s, ahead of it, had an answer", sent, c.unanswered[0].ID)
		}
		if message.Seq > c.seq && !c.mayRewind(event.At) {
			c.fail(PatchesChain, "%v was acknowledged as %d while its viewer was at %d", sent, message.Seq, c.seq)
		}
	}
	c.unanswered = slices.Delete(c.unanswered, place, place+1)
}
