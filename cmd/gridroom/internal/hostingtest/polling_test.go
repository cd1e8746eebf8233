//go:build linux

package hostingtest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// Left to its defaults, nginx strips upgrades, buffers replies, and deals each request to the next node.
const plainNginx = `%s daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
http {
	access_log off;
	client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
	upstream nodes { %s }
	server { listen %s; location / { proxy_pass http://nodes; } }
}`

func startPlainNginx(t *testing.T, nodes []*rig.Server) (url string) {
	dir, address, user, upstream := t.TempDir(), testkit.FreeAddress(t), "", ""
	if os.Getuid() == 0 {
		user = "user root;" // Root's nginx looks up a user to become, and builds differ in which.
	}
	for _, node := range nodes {
		upstream += "server " + node.Address() + ";"
	}
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, plainNginx, user, upstream, address), 0o600))
	testkit.Start(t, dir, nil, testkit.FindProgram(t, "GRIDROOM_TEST_NGINX", "nginx"), "-p", dir, "-c", "nginx.conf", "-e", "stderr").AwaitLog("event method")
	return "http://" + address
}

func TestAClassPollsThroughARoundRobinProxyThatStripsUpgrades(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	flags := redistest.Flags(redistest.Start(t, "appendonly no"))
	nodes := []*rig.Server{rig.Serve(t, flags...), rig.Serve(t, flags...), rig.Serve(t, flags...)}
	front, ctx := client.Server{URL: startPlainNginx(t, nodes), HTTPClient: nodes[0].HTTPClient}, testkit.Within(t)
	room, err := front.CreateRoom(ctx, rig.Frogger)
	testkit.Must(t, err)
	_, err = front.Join(ctx, room.Code, client.Identity{})
	rig.WantRefusal(t, err, "bad_request", "Upgrade")

	front.Polling = true
	host, class := rig.Join(t, front, room.Code, room.Token), rig.JoinCrowd(t, front, room.Code, 12)
	for n := range 6 {
		rig.Play(t, host, rig.Stroll(n))
		rig.AllSee(t, host, class...)
	}
	_, err = host.Request(ctx, "poll_open", map[string]any{"kind": "move"})
	testkit.Must(t, err)
	testkit.Together(t, len(class), func(i int) error {
		_, err := class[i].Request(ctx, "vote", map[string]any{"choice": "a"})
		return err
	})
	_, err = host.Request(ctx, "poll_close", nil)
	testkit.Must(t, err)
	_, err = class[0].Request(ctx, "set_name", map[string]any{"name": "Chidi"})
	testkit.Must(t, err)

	connections := 0.0
	for _, node := range nodes {
		connections += node.Metric(t, "gridroom_connections")
		testkit.WaitFor(t, "each node counts each member once, under their new name", func() bool {
			_, members, _ := rig.Call(ctx, node.HTTPClient, http.MethodGet, node.URL+"/api/rooms/"+room.Code+"/members", room.Token, nil)
			return strings.Contains(members, `"count":13,`) && strings.Contains(members, "Chidi")
		})
	}
	if state, _ := host.State(); connections <= 13 || state.Poll.Tally["a"] != len(class) {
		t.Errorf("13 members had %v places on the nodes, and the tally is %v", connections, state.Poll.Tally)
	}

	// A request's turn is kept by the store, so the one behind may go first, and to another node.
	post := func(node *rig.Server, body string) string {
		_, answer, _ := rig.Call(ctx, node.HTTPClient, http.MethodPost, node.URL+"/api/rooms/"+room.Code+"/requests", room.Token, strings.NewReader(body))
		return answer
	}
	const hop = `{"type":"command","id":"hop","after":"log","text":"w"}`
	behind := make(chan string)
	go func() { behind <- post(nodes[0], hop) }()
	post(nodes[1], `{"type":"command","id":"log","text":"l 7 0 8"}`)
	if first, again := <-behind, post(nodes[2], hop); !strings.Contains(again, `"ack"`) || first != again && !strings.Contains(first, "too_early") {
		t.Errorf("a request got %s, and its resend %s", first, again)
	}
	if state, err := front.ReadRoom(ctx, room.Code, ""); err != nil || state.Pieces["player"].Row != 7 || state.Stats["lives"] != 3.0 {
		t.Errorf("the frog did not hop once, onto the log: %s (%v)", state.JSON, err)
	}

	rig.PlayThrough(t, front, nodes[0].Kill)
	rig.Play(t, host, "d")
	rig.AllSee(t, host, class...)
}
