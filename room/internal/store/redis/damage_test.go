package redis

import (
	"strings"
	"testing"
	"time"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

func keyOf(r *storetest.Room, part string) string { return defaultPrefix + "{" + r.Code + "}:" + part }

func TestAnUnreadableRoomAffectsNoOther(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	// Each command's second word is one of the room's keys.
	for command, want := range map[string]error{
		"hset room format 3":              store.ErrNewerFormat,
		"hset room seq many":              store.ErrCorrupt,
		"hset room seq 99":                store.ErrCorrupt,
		"hset room id other":              store.ErrCorrupt,
		"hdel room format":                store.ErrCorrupt,
		"set room text":                   store.ErrCorrupt,
		"del log":                         store.ErrCorrupt,
		"set log text":                    store.ErrCorrupt,
		"xdel log 1-1":                    store.ErrCorrupt,
		"xdel log 8-1":                    store.ErrCorrupt,
		"del snapshots":                   store.ErrCorrupt,
		"xdel snapshots 0-1":              store.ErrCorrupt,
		"xadd snapshots 7-1 strange item": store.ErrCorrupt,
		"set ballots text":                store.ErrCorrupt,
		"hset ballots poll many":          store.ErrCorrupt,
		"hdel receipts key:z/1":           store.ErrCorrupt,
	} {
		t.Run(command, func(t *testing.T) {
			server.Do("flushall")
			s := open(t, server)
			r, neighbour := storetest.NewRoom(t, s).Fill(), storetest.NewRoom(t, s).Fill()
			var words []any
			for word := range strings.FieldsSeq(command) {
				words = append(words, word)
			}
			words[1] = keyOf(r, words[1].(string))
			server.Do(words...)
			r.WantIsolated(want, neighbour)
		})
	}
}

func TestDamageToPassingDataIsForgiven(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r := storetest.NewRoom(t, open(t, server))
	for _, text := range []string{"not JSON", "7", `{"b":7}`, `{"b":{"lapses":"soon"}}`, `[1,2,3]`} {
		server.Do("hset", keyOf(r, "room"), "nodes", text, "line", text)
		r.Commit(r.Next("a move"))
		synced, err := r.Store.Sync(t.Context(), r.Code, store.Sync{Node: "a", Version: 1, Presence: []byte("x")})
		storetest.Must(t, err)
		storetest.Equal(t, "the reply", synced, store.SyncReply{Head: r.Want.Head()})
	}
}

func TestAStoredCommitSucceedsWhenTrimmingFails(t *testing.T) {
	t.Parallel()
	server, options := redistest.Start(t), storetest.Options()
	options.HistoryChanges = store.MinHistory
	r := storetest.NewRoom(t, openWith(t, configFor(server), options))
	server.Do("xadd", keyOf(r, "snapshots"), "1-1", "strange", "item")
	r.Grow(1, store.MaxBatch, 1)
}

func TestARoomsKeysExpireTogether(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r := storetest.NewRoom(t, open(t, server)).Fill()
	wantOneExpiry := func() {
		t.Helper()
		info, err := r.Store.Stat(t.Context(), r.Code)
		storetest.Must(t, err)
		keys := server.Client().Keys(t.Context(), keyOf(r, "*")).Val()
		storetest.Equal(t, "the number of keys", len(keys), 5)
		for _, key := range keys {
			storetest.Equal(t, key, server.Do("pexpiretime", key).(int64), info.Expires.UnixMilli())
		}
	}
	wantOneExpiry()

	// A copy of the keys has lost their expiry, and may be older than it says.
	dump := server.DumpKeys()
	server.Do("flushall")
	server.LoadKeys(dump)
	r.Verify(r.Store)
	server.Do("hset", keyOf(r, "room"), "expires", time.Now().Add(-time.Hour).UnixMilli())
	vote := r.Next()
	vote.Poll, vote.Ballots = 8, map[string]string{"ann": "up"}
	r.Commit(vote)
	r.Verify(r.Store)
	wantOneExpiry()
}

func TestRecordsOfADeadNodeLapse(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r := storetest.NewRoom(t, open(t, server))
	server.Do("hset", keyOf(r, "room"), "nodes", `{"dead":{"version":"1","lapses":1000}}`, "note:dead", "x")
	synced, err := r.Store.Sync(t.Context(), r.Code, store.Sync{Node: "a", Version: 1, Presence: []byte("x")})
	storetest.Must(t, err)
	storetest.Equal(t, "the records", len(synced.Others), 0)
	storetest.Equal(t, "whether the record is kept", server.Do("hexists", keyOf(r, "room"), "note:dead"), any(int64(0)))
}
