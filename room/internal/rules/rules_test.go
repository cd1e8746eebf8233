package rules

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/presence"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

var (
	host, student, absent = model.Person{ID: "hosthost"}, model.Person{ID: "student1"}, model.Person{ID: "absent01"}
	noon                  = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
)

// bench is a Frogger room that is no more than a state and some facts.
type bench struct {
	t     *testing.T
	state *model.State
	seq   uint64
	now   time.Time
	// skew is how far the wall clock has jumped.
	skew   time.Duration
	roster *presence.Roster
	facts  draft.Facts
}

func newBench(t *testing.T) *bench {
	position, _ := frogger.Game().New(engine.Setup{})
	b := &bench{t: t, now: noon, roster: presence.NewRoster(noon), state: &model.State{
		Game: position, Start: position, Seat: host, Roles: map[string]model.Role{host.ID: {Role: model.Host}},
		Settings: model.Settings{Editing: model.EditingOpen, Names: model.NamesFree},
	}}
	for _, person := range []model.Person{host, student} {
		b.roster.Put(presence.Visitor{Person: person}, noon)
	}
	b.facts = draft.Facts{Roster: b.roster, RosterIsFresh: true, Space: 1 << 30}
	return b
}

func (b *bench) moment() clock.Moment {
	return clock.Moment{Steady: b.now, Wall: b.now.Add(b.skew).UnixMilli()}
}

func (b *bench) draft(by model.Person) *draft.Draft {
	return &draft.Draft{Games: catalog.Games{frogger.Game()}, State: b.state, Seq: b.seq + 1, Now: b.moment(), By: by, Facts: b.facts}
}

func (b *bench) ask(by model.Person, request string) (*draft.Draft, *protocol.Error) {
	parsed, refusal := wire.ParseRequest([]byte(`{"id":"1",` + request + `}`))
	if refusal != nil {
		b.t.Fatal(refusal)
	}
	d := b.draft(by)
	return d, Decide(d, parsed)
}

func (b *bench) do(by model.Person, request string) {
	b.t.Helper()
	d, refusal := b.ask(by, request)
	if refusal != nil {
		b.t.Fatalf("%s: %v", request, refusal)
	}
	b.apply(d)
}

func (b *bench) apply(d *draft.Draft) {
	b.t.Helper()
	if d.Needs != (draft.Needs{}) || d.Entry == nil {
		b.t.Fatalf("no change was decided, and it needs %+v", d.Needs)
	}
	next, err := b.state.Apply(&d.Entry.Change)
	if err != nil {
		b.t.Fatal(err)
	}
	b.state, b.seq = next, b.seq+1
}

func TestEveryRequestForHostsIsForbiddenToOthers(t *testing.T) {
	b := newBench(t)
	for kind, handler := range requests {
		if _, refusal := b.ask(student, `"type":"`+kind+`"`); handler.hosts != "" && (refusal == nil || refusal.Code != protocol.Forbidden) {
			t.Errorf("%s from a student got %v", kind, refusal)
		}
	}
}

func TestADecisionSaysWhichFactItLacks(t *testing.T) {
	b := newBench(t)
	start := b.state
	b.do(host, `"type":"command","text":"a"`)
	b.do(host, `"type":"poll_open","kind":"move"`)
	b.facts.RosterIsFresh = false
	for request, want := range map[string]draft.Needs{
		`"type":"poll_close"`:                    {Votes: true},
		`"type":"undo"`:                          {State: new(uint64(0))},
		`"type":"breakout_open","size":2`:        {FreshRoster: true},
		`"type":"give_seat","member":"absent01"`: {FreshRoster: true},
		`"type":"give_seat","member":"student1"`: {},
		`"type":"vote","choice":"w"`:             {},
	} {
		if d, _ := b.ask(host, request); !reflect.DeepEqual(d.Needs, want) {
			t.Errorf("%s needs %+v, want %+v", request, d.Needs, want)
		}
	}

	b.facts.Votes, b.facts.States = map[string]string{host.ID: "a", student.ID: "a"}, map[uint64]*model.State{0: start, 1: nil}
	b.do(host, `"type":"poll_close"`)
	if poll := b.state.Poll; poll.Played != "a" || poll.Tally["a"] != 2 || b.state.Game.Pieces[engine.Player].Col != 2 {
		t.Errorf("the poll closed as %+v", poll)
	}
	if _, refusal := b.ask(host, `"type":"undo"`); refusal == nil || !strings.Contains(refusal.Message, "no longer reaches") {
		t.Errorf("undoing into trimmed history got %v", refusal)
	}
	if b.do(host, `"type":"rewind","seq":0`); model.Fingerprint(b.state.Game) != model.Fingerprint(start.Game) {
		t.Errorf("the rewind led to %+v", b.state.Game)
	}
}

func TestDecidingAgainGivesTheSameAndChangesNothing(t *testing.T) {
	b := newBench(t)
	for _, request := range []string{
		`"type":"command","text":"l 7 2 5"`, `"type":"command","text":"w"`, `"type":"give_seat","member":"student1"`,
		`"type":"take_seat"`, `"type":"poll_open","kind":"predict","command":"r 7 2"`, `"type":"breakout_open","size":1`,
	} {
		before, _ := model.Revision{State: b.state}.Snapshot()
		first, _ := b.ask(host, request)
		second, _ := b.ask(host, request)
		if after, _ := (model.Revision{State: b.state}).Snapshot(); !slices.Equal(before, after) || !reflect.DeepEqual(first.Decision, second.Decision) {
			t.Errorf("%s changed the state, or was decided in two ways", request)
		}
		b.apply(second)
	}
}

func TestDeadlinesComeInOrder(t *testing.T) {
	b := newBench(t)
	b.facts.Votes = map[string]string{}
	b.do(absent, `"type":"take_seat"`)
	b.do(student, `"type":"take_seat"`)
	b.do(host, `"type":"poll_open","kind":"move","seconds":60`)
	b.roster.Drop(host.ID, noon.Add(time.Second))
	for _, next := range []struct {
		after time.Duration
		met   func() bool
	}{
		{time.Second + 30*time.Second, func() bool { return b.state.Seat == student }},
		{time.Minute, func() bool { return !b.state.PollOpen() }},
		{2 * time.Minute, func() bool { return len(b.state.Queue) == 0 }},
	} {
		due := NextDeadline(b.state, b.roster, b.moment())
		if !due.Equal(noon.Add(next.after)) {
			t.Fatalf("the next deadline is after %v, want %v", due.Sub(noon), next.after)
		}
		b.now = due.Add(-time.Millisecond)
		early := b.draft(model.Person{})
		b.now = due
		d := b.draft(model.Person{})
		MeetDeadline(early)
		MeetDeadline(d)
		b.apply(d)
		if early.Entry != nil || !next.met() {
			t.Fatalf("the deadline after %v was met early, or led to %+v", next.after, b.state)
		}
	}
	if due := NextDeadline(b.state, b.roster, b.moment()); !due.IsZero() {
		t.Errorf("one more is due at %v", due)
	}
}

// A deadline that is due but never met would keep its room's goroutine spinning.
func TestAnAbsenceIsTimedAlikeWhenTheClockJumps(t *testing.T) {
	for _, skew := range []time.Duration{-time.Hour, time.Hour} {
		b := newBench(t)
		b.do(student, `"type":"take_seat"`)
		b.roster.Drop(host.ID, noon)
		b.skew = skew
		if b.now = NextDeadline(b.state, b.roster, b.moment()); !b.now.Equal(noon.Add(30 * time.Second)) {
			t.Fatalf("after a jump of %v the seat is due in %v", skew, b.now.Sub(noon))
		}
		d := b.draft(model.Person{})
		MeetDeadline(d)
		if d.Entry == nil {
			t.Errorf("after a jump of %v the seat does not pass when it is due", skew)
		}
	}
}

func TestTheTablesNameTheSameRequests(t *testing.T) {
	decided := map[string]bool{}
	for kind, room := range kinds {
		for request := range room.rules {
			if _, known := requests[request]; !known {
				t.Errorf("kind %d has a rule for %s, which is no request", kind, request)
			}
			decided[request] = true
		}
	}
	for request := range requests {
		if !decided[request] {
			t.Errorf("no kind of room has a rule for %s", request)
		}
	}
}
