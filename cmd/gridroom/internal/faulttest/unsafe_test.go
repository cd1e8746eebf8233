//go:build linux

package faulttest

import (
	"path/filepath"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// admin runs a command on a store, and checks how it ends and what it says.
func admin(t *testing.T, env, store []string, succeeds bool, says string, args ...string) {
	t.Helper()
	process := testkit.Start(t, "", env, append(append([]string{rig.Program(t)}, args...), store...)...)
	status := process.Wait()
	if said := process.Stdout.String() + process.Stderr.String(); (status == 0) != succeeds || !strings.Contains(said, says) {
		t.Errorf("%v ended with status %d and said %q, want %q", args, status, said, says)
	}
}

func TestABackupIsTheWayOutOfARedisAsItComes(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "appendonly no", "appendfsync everysec")
	r := openRoom(t, startNodes(t, server)...)
	r.nodes[0].AwaitLog("can lose acknowledged changes")
	store, file := []string{"--redis", server.URL()}, filepath.Join(t.TempDir(), "rooms.backup")
	const remedy = "CONFIG SET appendonly yes appendfsync always"

	admin(t, nil, store, false, remedy, "serve", "--listen", "127.0.0.1:0")
	admin(t, nil, store, true, r.code, "rooms", "list")
	admin(t, nil, store, true, "backed up 1 room", "backup", file)
	admin(t, nil, store, false, remedy, "restore", "--replace", file)
	admin(t, []string{"GRIDROOM_REDIS_ACCEPT_LOSS=true"}, store, true, "restored 1 room", "restore", "--replace", file)
	admin(t, nil, redistest.Flags(redistest.Start(t)), true, "restored 1 room", "restore", file)
}

func TestAnAdminIsNotToldOfWorkThatNoReplicaHas(t *testing.T) {
	t.Parallel()
	source, file := startNodes(t, redistest.Start(t))[0], filepath.Join(t.TempDir(), "rooms.backup")
	code := openRoom(t, source).code
	admin(t, nil, source.store, true, "backed up", "backup", file)
	group := redistest.StartSentinel(t).Patient()
	store := redistest.Flags(group)

	group.Replica().Kill()
	admin(t, nil, append(store, "--redis-wait-replicas", "0"), true, "restored 1 room", "restore", file)
	admin(t, nil, store, false, "0 of 1 replicas", "restore", "--only", code, file)
	admin(t, nil, store, false, "0 of 1 replicas", "rooms", "repair", code)
	admin(t, nil, store, true, "backed up 1 room", "backup", file)
	group.Settle()
	admin(t, nil, store, true, "already has all", "restore", "--only", code, file)
}
