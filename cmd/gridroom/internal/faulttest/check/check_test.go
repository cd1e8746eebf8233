package check

import (
	"slices"
	"testing"
	"time"
)

func second(n int) time.Time { return time.Unix(int64(1000+n), 0) }

func sent(at int, request Request) Event { return Event{At: second(at), Sent: &request} }

func got(at int, message Message) Event { return Event{At: second(at), Received: &message} }

func ack(at int, id string, seq uint64) Event { return got(at, Message{Type: "ack", ID: id, Seq: seq}) }

func refusal(at int, id, code string) Event {
	return got(at, Message{Type: "error", ID: id, Code: code})
}

func patch(at int, from, seq uint64, diff string) Event {
	return got(at, Message{Type: "patch", From: from, Seq: seq, Diff: parse(diff)})
}

func snapshot(at int, seq uint64, state string) Event {
	return got(at, Message{Type: "snapshot", Seq: seq, State: parse(state)})
}

func move(id string) Request { return Request{Type: "command", ID: id, Text: "w"} }

func vote(id, choice string) Request { return Request{Type: "vote", ID: id, Poll: 3, Choice: choice} }

const (
	opened = `{"poll":{"id":3,"open":true}}`
	closed = `{"poll":{"open":false,"tally":{"a":0,"d":1}}}`
)

// story is a sound record. Ann moves twice, loses her connection and resends;
// Bob changes his vote in her poll, resends the first, and then votes too late.
// Each event has a second of its own, by which the cases find it.
func story() *Record {
	return &Record{
		Connections: []Connection{
			{Name: "ann 1", Member: "ann", Events: []Event{
				snapshot(0, 0, `{"turns":0}`),
				sent(10, move("m1")), sent(11, move("m2")), patch(12, 0, 1, `{"turns":1}`), ack(13, "m1", 1),
			}},
			{Name: "ann 2", Member: "ann", Open: true, Events: []Event{
				snapshot(20, 2, `{"turns":2}`), sent(21, move("m2")), ack(22, "m2", 2),
				sent(30, Request{Type: "poll_open", ID: "open"}), patch(31, 2, 3, opened), ack(32, "open", 3),
				sent(33, move("m3")), refusal(34, "m3", "refused"),
				sent(50, Request{Type: "poll_close", ID: "close"}), patch(51, 3, 4, closed), ack(52, "close", 4),
			}},
			{Name: "bob 1", Member: "bob", Open: true, Events: []Event{
				snapshot(1, 0, `{"turns":0}`), patch(23, 0, 2, `{"turns":2}`), patch(35, 2, 3, opened),
				sent(40, vote("v1", "a")), refusal(41, "v1", Unavailable), sent(42, vote("v1", "a")), ack(43, "v1", 3),
				sent(44, vote("v2", "d")), ack(45, "v2", 3), sent(46, vote("v1", "a")), ack(47, "v1", 3),
				sent(53, vote("v3", "a")), patch(54, 3, 4, closed), refusal(55, "v3", "refused"),
			}},
		},
		Reads: []Read{{Asked: second(24), Answered: second(25), Seq: 2, State: parse(`{"turns":2}`)}},
		Log: []Entry{
			{Seq: 1, ID: "A", Member: "ann", Request: "m1", Type: "command", Command: "w"},
			{Seq: 2, ID: "B", Prev: "A", Member: "ann", Request: "m2", Type: "command", Command: "w"},
			{Seq: 3, ID: "C", Prev: "B", Member: "ann", Request: "open", Type: "poll_open"},
			{Seq: 4, ID: "D", Prev: "C", Member: "ann", Request: "close", Type: "poll_close"},
		},
		Start: parse(`{"turns":0}`),
		Patches: []Message{
			{From: 0, Seq: 1, Diff: parse(`{"turns":1}`)}, {From: 1, Seq: 2, Diff: parse(`{"turns":2}`)},
			{From: 2, Seq: 3, Diff: parse(opened)}, {From: 3, Seq: 4, Diff: parse(closed)},
		},
	}
}

// replace puts events in the place of the one at a second.
func (r *Record) replace(at int, events ...Event) {
	for i, connection := range r.Connections {
		if place := slices.IndexFunc(connection.Events, func(e Event) bool { return e.At.Equal(second(at)) }); place >= 0 {
			r.Connections[i].Events = slices.Replace(connection.Events, place, place+1, events...)
			return
		}
	}
	panic("no such event")
}

func (r *Record) setTally(tally string) {
	diff := `{"poll":{"open":false,"tally":` + tally + `}}`
	r.Patches[3].Diff = parse(diff)
	r.replace(51, patch(51, 3, 4, diff))
	r.replace(54, patch(54, 3, 4, diff))
}

// showLostMove shows Ann a third move, and then takes it back.
func (r *Record) showLostMove(answer Event) {
	r.replace(22, ack(22, "m2", 2), sent(26, move("gone")), patch(27, 2, 3, `{"turns":3}`), answer, snapshot(29, 2, `{"turns":2}`))
}

func (r *Record) failOver(from, to int, lossy bool) {
	r.Failovers = []Failover{{From: second(from), To: second(to), Lossy: lossy}}
}

func TestSoundRecordPassesAndIsCounted(t *testing.T) {
	report := Check(story())
	if len(report.Violations) > 0 {
		t.Fatal(report.Violations)
	}
	got := []int{report.Requests, report.Resent, report.Acknowledged, report.Changes, report.Votes, report.Views, report.Lost}
	if want := []int{8, 2, 6, 4, 1, 12, 0}; !slices.Equal(got, want) {
		t.Errorf("counted %v, want %v", got, want)
	}
}

func TestDoctoredRecordsFail(t *testing.T) {
	for _, c := range []struct {
		name   string
		rule   Rule
		doctor func(*Record)
	}{
		{"an entry from another history", OneHistory, func(r *Record) { r.Log[2].Prev = "X" }},
		{"a gap in the log", OneHistory, func(r *Record) { r.Log[3].Seq = 5 }},
		{"a history shorter than the log", OneHistory, func(r *Record) { r.Patches = r.Patches[:3] }},

		{"an acknowledged move is missing", NothingLost, func(r *Record) { r.Log[0].Request = "" }},
		{"the end of the log is missing", NothingLost, func(r *Record) { r.Log, r.Patches = r.Log[:3], r.Patches[:3] }},
		{"an ack names another change", NothingLost, func(r *Record) { r.replace(22, ack(22, "m2", 1)) }},
		{"a failover that waits for replicas loses an ack", NothingLost, func(r *Record) {
			r.showLostMove(ack(28, "gone", 3))
			r.failOver(26, 29, false)
		}},
		{"a failover loses an ack from before it", NothingLost, func(r *Record) {
			r.showLostMove(ack(28, "gone", 3))
			r.failOver(29, 29, true)
		}},

		{"a move is stored twice", NothingTwice, func(r *Record) { r.Log[1].Request = "m1" }},
		{"a move is stored twice in a lossy failover", NothingTwice, func(r *Record) {
			r.Log[1].Request = "m1"
			r.failOver(0, 60, true)
		}},
		{"a resend gets another ack", NothingTwice, func(r *Record) {
			r.replace(55, refusal(55, "v3", "refused"), sent(56, vote("v1", "a")), ack(57, "v1", 4))
		}},
		{"a stored move is refused when resent", NothingTwice, func(r *Record) { r.replace(22, refusal(22, "m2", "refused")) }},
		{"an acknowledged vote is refused when resent", NothingTwice, func(r *Record) { r.replace(47, refusal(47, "v1", "refused")) }},

		{"a change that nobody sent", NothingElse, func(r *Record) { r.Log[0].Member = "bob" }},
		{"another command than was sent", NothingElse, func(r *Record) { r.Log[0].Command = "s" }},
		{"a refused move is stored", NothingElse, func(r *Record) { r.replace(13, refusal(13, "m1", "refused")) }},
		{"a vote is in the log", NothingElse, func(r *Record) {
			r.Log[2] = Entry{Seq: 3, ID: "C", Prev: "B", Member: "bob", Request: "v2", Type: "vote"}
		}},

		{"a move overtakes another", InOrder, func(r *Record) {
			r.Log[0].Request, r.Log[1].Request = "m2", "m1"
			r.replace(13)
			r.replace(21)
			r.replace(22)
		}},
		{"a vote overtakes a change", InOrder, func(r *Record) { r.replace(45, ack(45, "v2", 2)) }},

		{"no answer", OneAnswer, func(r *Record) { r.replace(55) }},
		{"a skipped answer on a connection that was cut", OneAnswer, func(r *Record) {
			r.replace(34)
			r.Connections[1].Open = false
		}},
		{"two answers", OneAnswer, func(r *Record) { r.replace(13, ack(13, "m1", 1), ack(14, "m1", 1)) }},
		{"the room is said to have ended", OneAnswer, func(r *Record) { r.replace(34, refusal(34, "m3", "ended")) }},

		{"a patch skips", PatchesChain, func(r *Record) { r.replace(23, patch(23, 1, 2, `{"turns":2}`)) }},
		{"a patch before any snapshot", PatchesChain, func(r *Record) { r.replace(1) }},
		{"an ack before its state", PatchesChain, func(r *Record) { r.replace(12) }},
		{"the history skips", PatchesChain, func(r *Record) { r.Patches[1].From = 0 }},

		{"a wrong patch that a later one hides", ViewsAgree,
			func(r *Record) { r.replace(23, patch(23, 0, 1, `{"turns":7}`), patch(24, 1, 2, `{"turns":2}`)) }},
		{"a viewer is left behind", ViewsAgree, func(r *Record) { r.replace(54) }},
		{"a viewer is not reset after a failover", ViewsAgree, func(r *Record) {
			r.replace(23, patch(23, 0, 2, `{"turns":9}`))
			r.failOver(0, 60, true)
		}},
		{"an unstored move is shown", ViewsAgree, func(r *Record) { r.showLostMove(refusal(28, "gone", Unavailable)) }},
		{"a wrong read", ViewsAgree, func(r *Record) { r.Reads[0].State = parse(`{"turns":1}`) }},

		{"a stale read", NeverStale, func(r *Record) { r.Reads[0].Seq, r.Reads[0].State = 1, parse(`{"turns":1}`) }},
		{"a stale decision", NeverStale, func(r *Record) { r.replace(55, ack(55, "v3", 3)) }},
		{"a viewer is set back", NeverStale, func(r *Record) {
			r.replace(35, snapshot(34, 0, `{"turns":0}`), patch(35, 0, 2, `{"turns":2}`), patch(36, 2, 3, opened))
		}},

		{"a vote is dropped", VotesAllCount, func(r *Record) { r.setTally(`{"a":0,"d":0}`) }},
		{"a choice is left out", VotesAllCount, func(r *Record) { r.setTally(`{"a":0}`) }},
		{"a vote counts twice", VotesAllCount, func(r *Record) { r.setTally(`{"a":0,"d":2}`) }},
		{"a resend undoes a later vote", VotesAllCount, func(r *Record) { r.setTally(`{"a":1,"d":0}`) }},
		{"a vote is acknowledged too late to count", VotesAllCount, func(r *Record) { r.replace(55, ack(55, "v3", 4)) }},
		{"a failover drops a vote from before it", VotesAllCount, func(r *Record) {
			r.setTally(`{"a":0,"d":0}`)
			r.failOver(44, 45, true)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			record := story()
			c.doctor(record)
			if report := Check(record); !report.Broke(c.rule) {
				t.Errorf("%q is not among %v", c.rule, report.Violations)
			}
		})
	}
}

func TestWhatTheProtocolAllowsPasses(t *testing.T) {
	for _, c := range []struct {
		name   string
		lost   int
		doctor func(*Record)
	}{
		{"a lossy failover loses an acknowledged move", 1, func(r *Record) {
			r.showLostMove(ack(28, "gone", 3))
			r.failOver(26, 29, true)
		}},
		{"any failover loses an unacknowledged move", 0, func(r *Record) {
			r.showLostMove(refusal(28, "gone", Unavailable))
			r.failOver(26, 29, false)
		}},
		{"a lossy failover loses a changed vote", 0, func(r *Record) {
			r.setTally(`{"a":1,"d":0}`)
			r.failOver(44, 45, true)
		}},
		{"a vote of unknown outcome counts", 0, func(r *Record) {
			r.setTally(`{"a":1,"d":0}`)
			r.replace(55, refusal(55, "v3", Unavailable))
		}},
		{"a move of unknown outcome is stored", 0, func(r *Record) { r.replace(13, refusal(13, "m1", Unavailable)) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			record := story()
			c.doctor(record)
			if report := Check(record); len(report.Violations) > 0 || report.Lost != c.lost {
				t.Errorf("got %v and %d lost, want no violation and %d", report.Violations, report.Lost, c.lost)
			}
		})
	}
}
