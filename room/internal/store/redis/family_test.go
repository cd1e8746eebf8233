package redis

import (
	"testing"
	"time"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

var keyNames = []string{"room", "log", "snapshots", "ballots", "receipts"}

// openIdle opens the store with no sweeps, so that a test can set the scene for one.
func openIdle(t *testing.T, server *redistest.Server) store.Store {
	config := configFor(server)
	config.ReadOnly = true
	return openWith(t, config, storetest.Options())
}

func TestGroupsOfAnEarlierReleaseLoseTheirOwnExpiry(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	group := storetest.NewRoom(t, openIdle(t, server)).NewGroup(1).Fill()
	server.Do("hset", keyOf(group, "room"), "format", 1)
	for _, name := range keyNames {
		server.Do("expire", keyOf(group, name), 600)
	}
	open(t, server)
	for _, name := range keyNames {
		storetest.Eventually(t, name+" to be kept", func() bool { return server.Do("pttl", keyOf(group, name)) == int64(-1) })
	}
}

func TestAGroupOutlivesItsOwnTimeWhileAnythingOfItsClassIsLeft(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := openIdle(t, server)
	class := storetest.NewRoom(t, s)
	group, broken := class.NewGroup(1), class.NewGroup(2)
	server.Do("hset", keyOf(group, "room"), "expires", time.Now().Add(-time.Hour).UnixMilli())
	server.Do("del", keyOf(broken, "room"))
	for _, damage := range [][]any{
		{"hset", keyOf(class, "room"), "format", store.Format + 1},
		{"set", keyOf(class, "room"), "text"},
		{"del", keyOf(class, "room"), keyOf(class, "snapshots")},
	} {
		server.Do(damage...)
		storetest.WantStored(t, s, class.Code, group.Code, broken.Code)
	}
	server.Do("del", keyOf(class, "log"), keyOf(class, "ballots"), keyOf(class, "receipts"))
	storetest.WantStored(t, s)
	storetest.Equal(t, "the keys that are left", server.Client().Keys(t.Context(), "*").Val(), []string{defaultPrefix + "format"})
}

func TestASweepFinishesADeletionThatWasCutShort(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := openIdle(t, server)
	class := storetest.NewRoom(t, s)
	group := class.NewGroup(1)
	server.Do("acl", "setuser", "default", "-scan")
	storetest.Says(t, s.Delete(t.Context(), class.Code), "NOPERM")
	server.Do("acl", "setuser", "default", "+scan")
	group.Verify(s)
	open(t, server)
	storetest.Eventually(t, "every key to go", func() bool { return server.Do("dbsize") == int64(1) })
}
