//go:build linux

package hostingtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

type fields = map[string]any

// upgrade is a Redis in the middle of a rolling upgrade from the first release.
type upgrade struct {
	t     *testing.T
	redis *redistest.Server
}

func startUpgrade(t *testing.T) (u upgrade, old, current *rig.Server) {
	first := rig.FirstRelease(t)
	u = upgrade{t, redistest.Start(t, "appendonly no")}
	return u, u.serve(first), u.serve(rig.Program(t))
}

func (u upgrade) serve(program string) *rig.Server {
	return rig.ServeWith(u.t, u.t.TempDir(), []string{program}, append(redistest.Flags(u.redis), "--command-rate", "0")...)
}

// entries returns a room's log as it is stored.
func (u upgrade) entries(code string) (entries []string) {
	stored, err := u.redis.Client().XRange(u.t.Context(), "gridroom:{"+code+"}:log", "-", "+").Result()
	testkit.Must(u.t, err)
	for _, entry := range stored {
		if data, ok := entry.Values["data"].(string); ok {
			entries = append(entries, data)
		}
	}
	return entries
}

func ask(t *testing.T, member *client.Conn, kind string, more fields) int64 {
	t.Helper()
	seq, err := member.Request(testkit.Within(t), kind, more)
	if err != nil {
		t.Fatalf("%s %v: %v", kind, more, err)
	}
	return seq
}

// covers reports whether a later release's JSON says all that an earlier one's does.
func covers(later, earlier any) bool {
	parts, isObject := earlier.(fields)
	laterParts, bothAre := later.(fields)
	if !isObject || !bothAre {
		return fmt.Sprint(later) == fmt.Sprint(earlier)
	}
	for name, part := range parts {
		if !covers(laterParts[name], part) {
			return false
		}
	}
	return true
}

func agree(t *testing.T, old, current *rig.Server, code, token string) (state client.State) {
	t.Helper()
	var seen [2]any
	for i, s := range []*rig.Server{old, current} {
		var err error
		state, err = s.ReadRoom(testkit.Within(t), code, token)
		testkit.Must(t, err)
		testkit.Must(t, json.Unmarshal(state.JSON, &seen[i]))
	}
	if !covers(seen[1], seen[0]) {
		t.Fatalf("the first release shows\n%v\nand this build\n%v", seen[0], seen[1])
	}
	return state
}

func TestTheFirstReleaseServesARoomBesideThisBuild(t *testing.T) {
	t.Parallel()
	for _, leader := range []string{"the first release leads", "this build leads"} {
		t.Run(leader, func(t *testing.T) {
			u, old, current := startUpgrade(t)
			near, far := old, current
			if leader == "this build leads" {
				near, far = current, old
			}
			room, host := rig.OpenRoom(t, near.Server, rig.Frogger)
			ann, bob := rig.Join(t, far.Server, room.Code, ""), rig.Join(t, near.Server, room.Code, "")
			hostAfar := rig.Join(t, far.Server, room.Code, room.Token)
			step := func(member *client.Conn, kind string, more fields) client.State {
				t.Helper()
				seq := ask(t, member, kind, more)
				for _, viewer := range []*client.Conn{ann, bob} {
					_, err := viewer.WaitSeq(testkit.Within(t), seq)
					testkit.Must(t, err)
				}
				return agree(t, old, current, room.Code, room.Token)
			}

			step(ann, "set_role", fields{"role": "editor"})
			step(ann, "set_name", fields{"name": "Ann"})
			step(ann, "command", fields{"text": "l 7 2 6"})
			step(host, "command", fields{"text": "w"})
			step(hostAfar, "undo", nil)
			step(host, "configure", fields{"settings": fields{"title": "Week 3"}})
			step(bob, "take_seat", nil)
			for _, closer := range []*client.Conn{hostAfar, host} {
				for choice, poll := range map[string]fields{"w": {"kind": "move"}, "": {"kind": "predict", "command": "r 7 2"}} {
					opened := step(host, "poll_open", poll)
					choice = cmp.Or(choice, opened.Poll.Choices[0])
					step(ann, "vote", fields{"choice": choice})
					step(bob, "vote", fields{"choice": choice})
					if closed := step(closer, "poll_close", nil); closed.Poll.Tally[choice] != 2 {
						t.Errorf("two votes for %s were tallied as %v", choice, closed.Poll.Tally)
					}
					step(host, "undo", nil)
				}
			}
			step(host, "restart", nil)
			step(host, "give_seat", fields{"member": ann.ID()})
			step(host, "give_seat", fields{"member": host.ID()})

			group := fmt.Sprintf("%s.%d.1", room.Code, step(host, "breakout_open", fields{"size": 2}).Seq)
			rig.Play(t, rig.Join(t, far.Server, group, ann.Token()), "l 3 0 8")
			rig.Play(t, rig.Join(t, near.Server, group, bob.Token()), "l 4 0 8")
			if state := agree(t, old, current, group, ann.Token()); state.Rows[3] != "LLLLLLLLL" || state.Rows[4] != "LLLLLLLLL" {
				t.Errorf("the group has %v", state.Rows)
			}
			step(host, "spotlight", fields{"code": group})
			step(hostAfar, "breakout_close", nil)

			// The leader writes a snapshot with a poll's result and all of the above in it, from which both then load.
			step(host, "poll_open", fields{"kind": "predict", "command": "r 7 2"})
			step(host, "poll_close", nil)
			for n, before := 0, len(u.entries(room.Code)); !strings.Contains(strings.Join(u.entries(room.Code)[before:], ""), `"snapshot":`); {
				for end := n + 50; n < end; n++ {
					ask(t, host, "configure", fields{"settings": fields{"title": fmt.Sprint("Take ", n)}})
				}
			}
			// A snapshot holds all that its writer shows, which for the first release is not what this build derives.
			before, err := near.ReadRoom(testkit.Within(t), room.Code, room.Token)
			testkit.Must(t, err)
			old.Restart()
			current.Restart()
			agree(t, old, current, room.Code, room.Token)
			if after, _ := near.ReadRoom(testkit.Within(t), room.Code, room.Token); string(after.JSON) != string(before.JSON) {
				t.Errorf("the room was\n%s\nand loads as\n%s", before.JSON, after.JSON)
			}
			if log := old.Stderr.String(); strings.Contains(log, "cannot be read") {
				t.Errorf("the first release logged:\n%s", log)
			}
		})
	}
}

const (
	raft        = "o~o~o~o~o\n~~~LLL~~~\n~~~LLL~~~\n~~~LLL~~~\n~~~LLL~~~\n~~~LLL~~~\n~~~LLL~~~\n~~~LLL~~~\nxxxxFxxxx\n"
	shortLesson = "# Logs\n## Hop\n```frogger\n" + raft + "```\npredict: w\n"
)

// newerThings has a row for each thing that a room can use and the first release cannot read.
var newerThings = []struct {
	name string
	// create is the body that makes the room. The request, if any, is then its host's.
	create, fields fields
	request        string
}{
	{name: "a where poll", create: fields{"game": "maze"}, request: "poll_open", fields: fields{"kind": "where", "command": "d"}},
	{name: "a prediction in pictures", create: fields{"game": "frogger"}, request: "poll_open", fields: fields{"kind": "predict", "pictures": true, "command": "w"}},
	{name: "a match", create: fields{"game": "frogger", "level": raft}, request: "match_start"},
	{name: "a lesson", create: fields{"lesson": shortLesson}},
	{name: "a homework", create: fields{"lesson": shortLesson, "pace": "own"}},
	{name: "names in the report", create: fields{"game": "frogger", "report_names": true}},
}

func TestTheFirstReleaseRefusesWhatIsNewerAndLeavesItWhole(t *testing.T) {
	t.Parallel()
	u, old, current := startUpgrade(t)
	for _, thing := range newerThings {
		t.Run(thing.name, func(t *testing.T) {
			ctx := testkit.Within(t)
			body, err := json.Marshal(thing.create)
			testkit.Must(t, err)
			status, created, err := rig.Fetch(ctx, current.HTTPClient, current.URL+"/api/rooms", bytes.NewReader(body))
			if err != nil || status != http.StatusCreated {
				t.Fatalf("making the room: %d %s (%v)", status, created, err)
			}
			var room client.Room
			testkit.Must(t, json.Unmarshal([]byte(created), &room))
			host := rig.Join(t, current.Server, room.Code, room.Token)
			rig.Join(t, current.Server, room.Code, "")

			var early rig.Socket
			if thing.request != "" {
				// Until the request the room is an ordinary one, which the old node has in memory.
				early = rig.Greet(t, old, room.Code, room.Token)
				ask(t, host, thing.request, thing.fields)
			}
			stored := u.entries(room.Code)
			before, err := current.ReadRoom(ctx, room.Code, room.Token)
			testkit.Must(t, err)

			if thing.request != "" {
				_ = early.Send(ctx, fields{"type": "restart", "id": "late"}) // It may have been closed already.
				if refusal, err := early.Until(ctx, "error"); err != nil || !strings.Contains(refusal.Message, "newer version") {
					t.Errorf("a member on the old node got %+v, %v", refusal, err)
				}
			}
			_, err = old.ReadRoom(ctx, room.Code, room.Token)
			rig.WantRefusal(t, err, "unavailable", "newer version")
			_, err = old.Join(ctx, room.Code, client.Identity{Token: room.Token})
			rig.WantRefusal(t, err, "unavailable", "newer version")

			after, err := u.serve(rig.Program(t)).ReadRoom(ctx, room.Code, room.Token)
			testkit.Must(t, err)
			if !slices.Equal(u.entries(room.Code), stored) || string(after.JSON) != string(before.JSON) {
				t.Errorf("the room was\n%s\nand now loads as\n%s", before.JSON, after.JSON)
			}
			ask(t, host, "configure", fields{"settings": fields{"title": "Still here"}})
		})
	}
	rig.PlayThrough(t, old.Server, func() {})
}
