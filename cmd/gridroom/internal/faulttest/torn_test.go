//go:build linux

package faulttest

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// tearLastMove kills Redis, and leaves its append-only file as a power cut would
// that came with cut bytes of the last move still to be written.
func tearLastMove(t *testing.T, server *redistest.Server, cut int) {
	dir := server.Client().ConfigGet(t.Context(), "dir").Val()["dir"]
	server.Kill()
	path := filepath.Join(dir, "appendonlydir", "appendonly.aof.1.incr.aof")
	file := []byte(testkit.ReadFile(t, path))
	move := bytes.LastIndex(file, []byte("XADD"))
	end := move + bytes.Index(file[move:], []byte("EXEC\r\n")) + len("EXEC\r\n")
	testkit.Must(t, os.Truncate(path, int64(end-cut)))
}

func awaitRewrite(t *testing.T, server *redistest.Server) {
	testkit.WaitFor(t, "Redis to rewrite its file", func() bool {
		info := server.Client().InfoMap(t.Context(), "persistence").Val()["Persistence"]
		return info["aof_rewrites"] != "0" && info["aof_rewrite_in_progress"] == "0"
	})
}

// Redis 7 keeps half of a torn write, and replays it at the restart after next, unless its file has been
// rewritten by then. Where it may not be, the room needs a repair, on any Redis that has the fault.
func TestATornWriteCostsNoLaterChange(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		cut        int
		mayRewrite bool
	}{{3, true}, {100, true}, {300, true}, {20, false}} {
		t.Run(fmt.Sprint(c.cut, " bytes"), func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			n := startNodes(t, server)[0]
			if !c.mayRewrite {
				server.Do("acl", "setuser", "default", "-bgrewriteaof")
				server.Do("config", "rewrite")
			}
			torn, neighbour := openRoom(t, n), openRoom(t, n)
			play := func(r *room, from, to uint64) {
				host := r.host(n)
				for seq := from; seq <= to; seq++ {
					host.expect(seq, command(fmt.Sprint("hop", from, "-", seq), "s"))
				}
			}
			restart := func() {
				n.kill()
				server.Restart()
				n.start()
			}
			play(neighbour, 1, 2)
			play(torn, 1, 5)
			tearLastMove(t, server, c.cut)
			restart()
			play(torn, 5, 7)
			if c.mayRewrite {
				awaitRewrite(t, server)
			} else {
				n.AwaitLog("+bgrewriteaof")
			}
			restart()

			repair := func(r *room) string {
				said, err := n.prepare("rooms", "repair", r.code).CombinedOutput()
				if err != nil {
					t.Fatalf("%v: %s", err, said)
				}
				return string(said)
			}
			status, _, err := n.call(testkit.Within(t), http.MethodGet, torn.path, "")
			testkit.Must(t, err)
			next, want := uint64(8), "is sound"
			if status != http.StatusOK && !c.mayRewrite {
				n.AwaitLog("gridroom rooms repair " + torn.code)
				next, want = 6, "dropped 2 changes, and it is at change 5"
			}
			if said := repair(torn); !strings.Contains(said, want) {
				t.Errorf("a read got %d, and the repair said %q", status, said)
			}
			play(torn, next, next+1)
			restart()
			for _, r := range []*room{torn, neighbour} {
				if said := repair(r); !strings.Contains(said, "is sound") {
					t.Errorf("a second repair said %q", said)
				}
			}
			play(neighbour, 3, 3)
		})
	}
}
