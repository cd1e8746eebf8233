package model

import (
	"errors"
	"reflect"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/survival"
	"gridroom/room/internal/store"
)

var ada, bo, cy = Person{"a", "Ada"}, Person{"b", "Bo"}, Person{"c", ""}

func newRoom(t *testing.T, game engine.Game) Revision {
	t.Helper()
	position, err := game.New(engine.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	roles := map[string]Role{ada.ID: {Name: ada.Name, Role: Host}, bo.ID: {Name: bo.Name, Role: Editor}}
	return Revision{Head: store.Head{ID: "first"}, State: &State{Game: position, Start: position, Seat: ada, Roles: roles}}
}

// after takes a change through its stored form, as another node would.
func after(t *testing.T, from Revision, change Change) Revision {
	t.Helper()
	record := store.Record{Head: store.Head{Seq: from.Seq + 1, ID: from.ID + "+"}, Data: (&Entry{Header: Header{Prev: from.ID}, Change: change}).Encode()}
	entry, err := Decode(record)
	if err != nil {
		t.Fatal(err)
	}
	next, err := from.Next(record, entry)
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func snapshotOf(r Revision) string {
	data, _ := r.Snapshot()
	return string(data)
}

func TestAChangeLeavesTheEarlierStateAloneAndASnapshotHoldsItAll(t *testing.T) {
	room := newRoom(t, frogger.Game())
	field := newRoom(t, survival.Game()).State.Game
	for _, change := range []Change{
		{Enqueue: []Person{bo, cy}},
		{Rename: &Person{bo.ID, "Bea"}},
		{Dequeue: []string{cy.ID}, Remove: []string{cy.ID}},
		{Game: DiffBoard(room.State.Game, field), Start: DiffBoard(room.State.Start, field)},
		{Poll: &Poll{ID: 5, Open: true}},
		{Breakout: &Breakout{ID: 6, Size: 1, Open: true}, BreakoutStart: DiffBoard(engine.State{}, field), AddGroups: [][]Person{{bo}}, Poll: &Poll{}},
		{Roles: map[string]*Role{bo.ID: nil}, Seat: &Person{}},
	} {
		before := snapshotOf(room)
		next := after(t, room, change)
		if snapshotOf(room) != before || snapshotOf(next) == before {
			t.Fatalf("change %d altered the state before it, or nothing", next.Seq)
		}
		loaded, err := FromSnapshot(store.Record{Head: next.Head, Data: []byte(snapshotOf(next))})
		if err != nil || snapshotOf(loaded) != snapshotOf(next) {
			t.Fatalf("after change %d, %s\nloads as %s (%v)", next.Seq, snapshotOf(next), snapshotOf(loaded), err)
		}
		room = next
	}
	s := room.State
	got := []any{s.Queue, s.RoleOf(bo.ID), s.Removed, s.Poll == nil, s.GroupOf, Fingerprint(s.Game) == Fingerprint(s.BreakoutStart), s.Game.SecretOptions}
	want := []any{[]Person{{bo.ID, "Bea"}}, Spectator, map[string]bool{cy.ID: true}, true, map[string]int{bo.ID: 1}, true, field.SecretOptions}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARecordThatDoesNotBelongIsRefusedForItsReason(t *testing.T) {
	room := newRoom(t, frogger.Game())
	for data, want := range map[string]error{
		`{"v":1,"prev":"other","change":{}}`:                          ErrDiverged,
		`{"v":4,"prev":"first","change":[]}`:                          store.ErrNewerFormat,
		`{"prev":"first","change":{}}`:                                store.ErrCorrupt,
		`{"v":1,"prev":"first","chan`:                                 store.ErrCorrupt,
		`{"v":1,"prev":"first","change":{"game":{"rows":{"9":"~"}}}}`: store.ErrCorrupt,
	} {
		record := store.Record{Head: store.Head{Seq: 1}, Data: []byte(data)}
		entry, err := Decode(record)
		if err == nil {
			_, err = room.Next(record, entry)
		}
		if !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", data, err, want)
		}
	}
}

func TestWhoMaySeeSecrets(t *testing.T) {
	room := newRoom(t, survival.Game())
	lost := after(t, room, Change{Game: &BoardChange{Status: engine.Lost}})
	for what, c := range map[string]struct {
		room Revision
		want [3]bool
	}{
		"in play":       {room, [3]bool{false, true, false}},
		"shown to all":  {after(t, room, Change{Settings: &Settings{ShowSecrets: true}}), [3]bool{false, true, true}},
		"after the end": {lost, [3]bool{true, true, true}},
		"in breakouts":  {after(t, lost, Change{Breakout: &Breakout{ID: 2, Open: true}, AddGroups: [][]Person{{bo}}}), [3]bool{true, false, false}},
	} {
		s := c.room.State
		if got := [3]bool{s.MaySeeSecrets(ada.ID), s.MaySeeSecrets(bo.ID), s.MaySeeSecrets(cy.ID)}; got != c.want {
			t.Errorf("%s, the seated host, an editor and a spectator may: %v, want %v", what, got, c.want)
		}
	}
}
