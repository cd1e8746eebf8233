package storetest

import (
	"slices"
	"testing"
	"time"

	"gridroom/room/internal/store"
)

// WantStored checks that a store lists just these rooms.
func WantStored(t testing.TB, s store.Store, codes ...string) {
	t.Helper()
	listed, err := s.List(t.Context())
	Must(t, err)
	if !slices.Equal(listed, slices.Sorted(slices.Values(codes))) {
		t.Fatalf("the store lists %v, want %v", listed, codes)
	}
}

// AwaitEmpty waits until a store has freed the space of every room, with nobody asking it to.
func AwaitEmpty(t testing.TB, s store.Store) {
	t.Helper()
	Eventually(t, "the store to empty", func() bool {
		usage, err := s.Usage(t.Context())
		Must(t, err)
		return usage.Rooms == 0 && len(usage.Families.GroupBytes) == 0
	})
	WantStored(t, s)
}

func testFamilyExpiry(t *testing.T, open Opener) {
	t.Parallel()
	short := Options()
	short.Retention = 2 * time.Second
	s, _ := open(t, short)
	// The Syncs say that they are leaving, which keeps a room for the retention and no more.
	visit := func(r *Room) { Must(t, errorOf(s.Sync(t.Context(), r.Code, store.Sync{Node: "a", Leaving: true}))) }
	var uses []func()
	var idle []*Room
	for _, use := range []func(class, group *Room){
		func(class, _ *Room) { visit(class) },
		func(_, group *Room) { visit(group) },
		func(_, group *Room) { group.Commit(group.Next("an answer")) },
	} {
		class := NewRoom(t, s)
		group := class.NewGroup(1 << 30)
		uses, idle = append(uses, func() { use(class, group) }), append(idle, class, class.NewGroup(2).Fill())
	}
	for end := time.Now().Add(short.Retention * 3 / 2); time.Now().Before(end); time.Sleep(short.Retention / 10) {
		for _, use := range uses {
			use()
		}
	}
	for _, r := range idle {
		r.Verify(s)
	}
	AwaitEmpty(t, s)
}

func testGroupsBeforeTheirClass(t *testing.T, open Opener) {
	s, _ := open(t, Options())
	class := NewRoom(t, s).Fill()
	group := class.NewGroup(7).Fill()
	Must(t, s.Discard(t.Context(), class.Code, class.Want.Head()))
	WantStored(t, s, group.Code)
	Is(t, "a new group without its class", s.Create(t.Context(), class.Code+".1.8", Record(0, "x")), store.ErrNotFound)

	Must(t, s.Delete(t.Context(), class.Code))
	WantStored(t, s)
	Must(t, s.Import(t.Context(), group.Code, group.Want, false))
	WantStored(t, s, group.Code)
	Must(t, s.Import(t.Context(), class.Code, class.Want, false))
	group.Verify(s)
}

func testDeleteFamily(t *testing.T, open Opener) {
	here, there := open(t, Options())
	class := NewRoom(t, here)
	namesake := newRoom(t, here, class.Code+"X")
	other := namesake.NewGroup(1)
	var want []string
	for n := range 40 {
		want = append(want, class.NewGroup(1+n*7919).Code)
	}
	slices.Sort(want)
	groups, err := there.Groups(t.Context(), class.Code)
	Must(t, err)
	Equal(t, "the groups", groups, want)

	Must(t, there.Delete(t.Context(), want[0]))
	WantStored(t, here, append(want[1:], class.Code, namesake.Code, other.Code)...)
	Must(t, there.Delete(t.Context(), class.Code))
	WantStored(t, here, namesake.Code, other.Code)
}
