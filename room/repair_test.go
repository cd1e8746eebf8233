package room_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"gridroom/room"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// damage runs Redis commands whose second word is one of a room's keys.
func damage(redis *redistest.Server, code string, commands ...string) {
	for _, command := range commands {
		var words []any
		for word := range strings.FieldsSeq(command) {
			words = append(words, word)
		}
		words[1] = fmt.Sprintf("gridroom:{%s}:%s", code, words[1])
		redis.Do(words...)
	}
}

// stroll makes changes that are always allowed.
func (c *client) stroll(changes int) {
	for n := range changes {
		c.play([]string{"a", "d"}[n%2])
	}
}

func (s *server) repair(code string) []room.Repaired {
	s.t.Helper()
	changed, err := s.store.Repair(s.t.Context(), strings.ToLower(code))
	testkit.Must(s.t, err)
	return changed
}

func TestRepairKeepsAllThatCanBeRebuilt(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	where := room.StoreConfig{RedisURL: redis.URL()}
	for commands, want := range map[string]room.Repaired{
		"xdel log 4-1": {Changes: 3, Dropped: 3},
		"xdel log 6-1": {Changes: 5, Dropped: 1},
		"del log":      {Changes: 0, Dropped: 6},
		"xadd log 7-1 id X data {; hset room seq 7 id X": {Changes: 6, Dropped: 1},
		"xadd log 7-1 id X data {":                       {Changes: 6},
		"hset room id Other":                             {Changes: 6},
		"hset room seq 2":                                {Changes: 6},
		"set room text":                                  {Changes: 6},
		"del room":                                       {Changes: 6},
		"del receipts; set ballots text":                 {Changes: 6},
	} {
		t.Run(commands, func(t *testing.T) {
			s := startServer(t, where, room.Config{})
			host := s.frogger()
			host.stroll(6)
			expect(t, "repairing a sound room", len(s.repair(host.code)), 0)
			kept := s.read(s.History(t.Context(), host.code, "", 0, int(want.Changes)))

			damage(redis, host.code, strings.Split(commands, ";")...)
			want.Code = host.code
			expect(t, "the repair", s.repair(host.code), []room.Repaired{want})
			expect(t, "a second repair", len(s.repair(host.code)), 0)

			other := startServer(t, where, room.Config{})
			if want.Changes > 0 {
				expect(t, "the history", other.read(other.History(t.Context(), host.code, "", 0, 100)).list("patches"), kept.list("patches"))
			}
			expect(t, "the host's next change", other.join(host.code, doc{"token": host.token()}).configure(doc{"locked": true}), want.Changes+1)
		})
	}
}

func TestRepairUsesALaterSnapshotAndABackupDoesToo(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	s := startServer(t, room.StoreConfig{RedisURL: redis.URL()}, room.Config{})
	host := s.frogger()
	host.stroll(300)
	damage(redis, host.code, "xdel log 10-1")

	var file bytes.Buffer
	rooms, err := s.store.Backup(t.Context(), &file)
	if rooms != 1 || !errors.Is(err, room.ErrRoomsLeftOut) || !strings.Contains(err.Error(), "to change 300") {
		t.Fatalf("the backup has %d rooms, and says %v", rooms, err)
	}
	restored := startServer(t, room.StoreConfig{Dir: t.TempDir()}, room.Config{})
	_, err = restored.store.Restore(t.Context(), bytes.NewReader(file.Bytes()), false)
	testkit.Must(t, err)
	expect(t, "the restored room", restored.read(restored.State(host.code, "")), s.read(s.State(host.code, "")))

	if changed := s.repair(host.code); len(changed) != 1 || changed[0].Changes != 300 || changed[0].Dropped != 0 || changed[0].Forgotten < 10 {
		t.Errorf("the repair gave %+v", changed)
	}
	expect(t, "the next move", host.play("a"), 301)
}

func TestRepairLeavesNothingOfADroppedPollOrBreakout(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	where := room.StoreConfig{RedisURL: redis.URL()}
	s := startServer(t, where, room.Config{})
	host := s.frogger()
	student := host.friend("")
	host.do("breakout_open", "size", 1)
	board := student.group()
	board.stroll(3)
	damage(redis, board.code, "xdel log 3-1")
	expect(t, "repairing a group", s.repair(host.code), []room.Repaired{{Code: board.code, Changes: 2, Dropped: 1}})

	host.do("breakout_close")
	opened := host.do("poll_open", "kind", "move")
	student.do("vote", "poll", opened, "choice", "a")
	damage(redis, host.code, "xdel log 1-1")
	expect(t, "repairing the class", s.repair(host.code), []room.Repaired{{Code: host.code, Dropped: uint64(opened)}, {Code: board.code, Deleted: true}})
	expect(t, "the votes left", redis.Do("hlen", "gridroom:{"+host.code+"}:ballots"), 1)
}

func TestRepairRefusesWhatItCannotRead(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	s := startServer(t, room.StoreConfig{RedisURL: redis.URL()}, room.Config{})
	for commands, says := range map[string]string{
		`xadd log 1-1 id X data {"v":99}; hset room seq 1 id X`: "newer version",
		"del snapshots": "restore it from a backup",
	} {
		code := s.frogger().code
		damage(redis, code, strings.Split(commands, ";")...)
		before := redis.Do("xlen", "gridroom:{"+code+"}:log")
		if _, err := s.store.Repair(t.Context(), code); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("after %s, the repair says %v", commands, err)
		}
		expect(t, "its log", redis.Do("xlen", "gridroom:{"+code+"}:log"), before)
	}
}

func TestRepairLeavesABusyRoomAlone(t *testing.T) {
	t.Parallel()
	s := startServer(t, room.StoreConfig{RedisURL: redistest.Start(t).URL()}, room.Config{})
	host, played := s.frogger(), make(chan struct{})
	go func() {
		defer close(played)
		host.stroll(200)
	}()
	for range 20 {
		expect(t, "the rooms changed", len(s.repair(host.code)), 0)
	}
	<-played
}

func TestOnlyAHostDeletesADamagedRoom(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	where := room.StoreConfig{RedisURL: redis.URL()}
	host := startServer(t, where, room.Config{}).frogger()
	student := host.friend("")
	host.do("breakout_open", "size", 1)
	student.group().play("a")
	damage(redis, host.code, "xdel log 1-1")

	other := startServer(t, where, room.Config{})
	expect(t, "a student's try", codeOf(other.Delete(t.Context(), host.code, student.token())), "forbidden")
	testkit.Must(t, other.Delete(t.Context(), host.code, host.token()))
	expect(t, "the keys left", redis.Do("keys", "*"+host.code+"*"), []any{})
}
