package backup

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

// newFamily returns a class and then its groups.
func newFamily(t *testing.T, s store.Store, groups int) []*storetest.Room {
	rooms := []*storetest.Room{storetest.NewRoom(t, s).Fill()}
	for n := range groups {
		rooms = append(rooms, rooms[0].NewGroup(1000+n).Grow(1, 2, 10))
	}
	return rooms
}

// wantExactly checks all that a store holds.
func wantExactly(t *testing.T, s store.Store, families ...[]*storetest.Room) {
	t.Helper()
	var codes []string
	for _, r := range slices.Concat(families...) {
		r.Verify(s)
		codes = append(codes, r.Code)
	}
	storetest.WantStored(t, s, codes...)
}

func onEachStore(t *testing.T, test func(*testing.T, store.Store)) {
	t.Parallel()
	t.Run("File", func(t *testing.T) { test(t, openFile(t)) })
	t.Run("Redis", func(t *testing.T) { test(t, openRedis(t, redistest.Start(t))) })
}

// meddled is a store in which something happens before each export.
type meddled struct {
	store.Store
	before func(code string) error
}

func (m meddled) Export(ctx context.Context, code string) (store.Archive, error) {
	if err := m.before(code); err != nil {
		return store.Archive{}, err
	}
	return m.Store.Export(ctx, code)
}

// hindered is one in which something happens before each import.
type hindered meddled

func (m hindered) Import(ctx context.Context, code string, archive store.Archive, replace bool) error {
	if err := m.before(code); err != nil {
		return err
	}
	return m.Store.Import(ctx, code, archive, replace)
}

func TestOnlyRestoresOneFamilyAndTouchesNoOther(t *testing.T) {
	onEachStore(t, func(t *testing.T, s store.Store) {
		lost, alsoLost, busy := newFamily(t, s, 3), newFamily(t, s, 1), newFamily(t, s, 1)
		file := backUp(t, s, 8)
		busy[1].Commit(busy[1].Next("later work"))
		busy = append(busy, busy[0].NewGroup(5))
		storetest.Must(t, errors.Join(s.Delete(t.Context(), lost[0].Code), s.Delete(t.Context(), alsoLost[0].Code)))
		only := func(codes ...string) (Restored, error) {
			return Read(t.Context(), s, bytes.NewReader(file), Choice{Only: codes})
		}

		_, err := only(lost[0].Code, "ABSENT")
		storetest.Says(t, err, "nothing was restored: the backup has no room ABSENT")
		_, err = only(busy[0].Code)
		storetest.Is(t, "restoring over newer work", err, store.ErrExists)
		storetest.Says(t, err, "later work of 1 group or student; all the work of 1 group or student that the backup lacks")
		wantExactly(t, s, busy)
		for _, want := range []int{4, 0} {
			restored, err := only(lost[0].Code)
			storetest.Must(t, err)
			storetest.Equal(t, "what was restored", restored, Restored{Rooms: want})
			wantExactly(t, s, busy, lost)
		}

		// This is a class that has outlived a student, as one could under an earlier release.
		lost[1].Commit(lost[1].Next("later work"))
		storetest.Must(t, s.Delete(t.Context(), lost[2].Code))
		restored, err := only(lost[0].Code, alsoLost[0].Code)
		storetest.Must(t, err)
		storetest.Equal(t, "what was restored", restored,
			Restored{Rooms: 3, Kept: []string{lost[0].Code + ": later work of 1 group or student"}})
		wantExactly(t, s, busy, lost, alsoLost)
	})
}

func TestAReplacedClassGetsExactlyTheBackupsFamily(t *testing.T) {
	onEachStore(t, func(t *testing.T, s store.Store) {
		family, quiet := newFamily(t, s, 2), newFamily(t, s, 1)
		file, later := backUp(t, s, 5), *family[0]
		vote := later.Next()
		vote.Poll, vote.Ballots = 7, map[string]string{"bo": "up"}
		later.Want.Ballots.Votes = map[string]string{}
		later.Commit(vote)
		later.NewGroup(5)
		restored, err := Read(t.Context(), s, bytes.NewReader(file), Choice{Replace: true})
		storetest.Must(t, err)
		loss := later.Code + ": later changes in the room itself; all the work of 1 group or student that the backup lacks"
		storetest.Equal(t, "what was restored", restored, Restored{Rooms: 5, SetBack: []string{loss}})
		wantExactly(t, s, family, quiet)
	})
}

func TestOnlyMendsDamageAndKeepsTheWorkBeyondIt(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := openRedis(t, server)
	family := newFamily(t, s, 2)
	class, file := family[0], backUp(t, s, 3)
	key := func(r *storetest.Room, part string) string { return "gridroom:{" + r.Code + "}:" + part }
	only := func() error {
		_, err := Read(t.Context(), s, bytes.NewReader(file), Choice{Only: []string{class.Code}})
		return err
	}
	class.Grow(2, 2, 10)
	server.Do("del", key(class, "snapshots"))
	class.Want.Snapshots = class.Want.Snapshots[:3] // The later ones were only in the store.
	server.Do("del", key(family[1], "room"))
	family[2].Commit(family[2].Next("later work"))
	garbled := family[2].Want
	garbled.Entries = slices.Clone(garbled.Entries)
	garbled.Entries[0].Data = []byte("garbled")
	storetest.Must(t, s.Import(t.Context(), family[2].Code, garbled, true))
	storetest.Must(t, only())
	wantExactly(t, s, family)

	// The backup is too old to fill this gap.
	server.Do("xdel", key(class, "log"), "10-1")
	storetest.Says(t, only(), "gridroom rooms repair may save it")
}

func TestARestoreThatFailsAnywhereShowsNoHalfClassAndCanBeRepeated(t *testing.T) {
	onEachStore(t, func(t *testing.T, s store.Store) {
		family := newFamily(t, s, 3)
		class := family[0].Code
		// Earlier releases wrote a class before its groups.
		lines := strings.Split(string(backUp(t, s, 4)), "\n")
		file, choice := sealed(lines[0], lines[4], lines[1], lines[2], lines[3]), Choice{Only: []string{class}}
		for _, failing := range family {
			storetest.Must(t, s.Delete(t.Context(), class))
			_, err := Read(t.Context(), hindered{s, func(code string) error {
				if code == failing.Code {
					return errors.New("the store went away")
				}
				return nil
			}}, bytes.NewReader(file), choice)
			storetest.Says(t, err, "Run the same command again")
			_, err = s.Stat(t.Context(), class)
			storetest.Is(t, "the class", err, store.ErrNotFound)
			_, err = Read(t.Context(), s, bytes.NewReader(file), choice)
			storetest.Must(t, err)
			wantExactly(t, s, family)
		}
	})
}

func TestARestoreThatOutlastsTheRetentionIsWhole(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		family, into := newFamily(t, openFile(t), 3), openFile(t)
		slow := hindered{into, func(code string) error {
			if code == family[0].Code {
				time.Sleep(2 * storetest.Options().Retention)
			}
			return nil
		}}
		restore(t, slow, backUp(t, family[0].Store, 4), 4)
		wantExactly(t, into, family)
	})
}

func TestABackupOfALiveClassHasTheStudentsThatItKnowsOf(t *testing.T) {
	onEachStore(t, func(t *testing.T, s store.Store) {
		family, deleted := newFamily(t, s, 1), newFamily(t, s, 2)
		class := family[0]
		live := meddled{s, func(code string) error {
			if code == deleted[2].Code {
				return s.Delete(t.Context(), deleted[0].Code)
			}
			if strings.HasPrefix(code, class.Code) && len(family) < 7 {
				class.Commit(class.Next("a student has begun"))
				family = append(family, class.NewGroup(len(family)))
			}
			return nil
		}}
		wantExactly(t, restore(t, openFile(t), backUp(t, live, 7), 7), family)
	})
}

func TestGroupsWithoutAClassAreNeitherBackedUpNorRestored(t *testing.T) {
	t.Parallel()
	s, into := openFile(t), openFile(t)
	family := newFamily(t, s, 1)
	lines := strings.Split(string(backUp(t, s, 2)), "\n")
	storetest.Must(t, s.Discard(t.Context(), family[0].Code, family[0].Want.Head()))
	backUp(t, s, 0)

	file := sealed(lines[0], lines[1])
	restored, err := Read(t.Context(), into, bytes.NewReader(file), Choice{})
	storetest.Must(t, err)
	storetest.Equal(t, "what was restored", restored, Restored{Classless: []string{family[0].Code}})
	wantExactly(t, into)
	restore(t, into, sealed(lines[0], lines[2]), 1)
	wantExactly(t, restore(t, into, file, 1), family)
}
