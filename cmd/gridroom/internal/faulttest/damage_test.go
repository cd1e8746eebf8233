//go:build linux

package faulttest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"gridroom/room/testkit/redistest"
)

func TestDamagedRoomAffectsNoOther(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	nodes := startNodes(t, server, server)
	sound := openRoom(t, nodes...)
	player, viewer := sound.host(nodes[0]), sound.join(nodes[1], "viewer", "")

	appendEntry := func(data string) func(keys string) {
		return func(keys string) {
			server.Do("xadd", keys+"log", "2-1", "id", "Damaged", "data", data)
			server.Do("hset", keys+"room", "seq", 2, "id", "Damaged")
		}
	}
	for i, c := range []struct {
		name, says string
		damage     func(keys string)
	}{
		{"an entry that is not JSON", "damaged", appendEntry("\xff{")},
		{"an entry from a later version", "newer version", appendEntry(`{"v":99}`)},
		{"an entry from another history", "damaged", appendEntry(`{"v":1,"prev":"Stranger","at":1,"change":{}}`)},
		{"a head that is not the last entry", "damaged", func(keys string) { server.Do("hset", keys+"room", "id", "Damaged") }},
		{"a missing entry", "damaged", func(keys string) { server.Do("hset", keys+"room", "seq", 2, "id", "Damaged") }},
		{"an evicted key", "damaged", func(keys string) { server.Do("del", keys+"snapshots") }},
		{"a key of the wrong type", "damaged", func(keys string) { server.Do("set", keys+"room", "text") }},
		{"a layout from a later version", "newer version", func(keys string) { server.Do("hset", keys+"room", "format", 99) }},
	} {
		t.Log(c.name)
		broken := openRoom(t, nodes...)
		host := broken.host(nodes[0])
		host.expect(1, command("sound", "a"))
		c.damage("gridroom:{" + broken.code + "}:")

		// One node has the room in memory, and the other has to load it.
		host.send(command("next", "a"))
		if status := host.waitForClose(); status != websocket.StatusTryAgainLater || !strings.Contains(host.last("error"), c.says) {
			t.Errorf("%s: closed with %v after %s", c.name, status, host.last("error"))
		}
		if reply := nodes[1].expect(http.StatusServiceUnavailable, http.MethodGet, broken.path, ""); !strings.Contains(reply, c.says) {
			t.Errorf("%s: a read got %s", c.name, reply)
		}
		for _, n := range nodes {
			n.AwaitLog(`"a room cannot be read","room":"` + broken.code)
			n.waitUntilReady()
		}
		player.expect(uint64(i+1), command(fmt.Sprint("hop", i), "s"))
		viewer.waitForSeq(uint64(i + 1))
	}
	sound.verify()
}
