//go:build linux

package faulttest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

func openRoomOnThreeNodes(t *testing.T) *room {
	server := redistest.Start(t)
	return openRoom(t, startNodes(t, server, server, server)...)
}

func (s *socket) waitToHear(messageType, text string) {
	s.room.t.Helper()
	s.waitFor(messageType+" with "+text, func(sight) bool { return strings.Contains(s.last(messageType), text) })
}

func TestThirtyEditsAtOnceAllApply(t *testing.T) {
	t.Parallel()
	r := openRoomOnThreeNodes(t)
	editors, edits := make([]*socket, 30), make([]check.Request, 30)
	for i := range editors {
		editors[i] = r.join(r.nodes[i%3], fmt.Sprint("editor", i), "")
		editors[i].do(check.Request{Type: "set_role", ID: "role", Role: "editor"})
		edits[i] = command("edit", fmt.Sprintf("t %d %d", 1+i/6, i%6))
	}
	for i, editor := range editors {
		editor.send(edits[i])
	}
	for i, editor := range editors {
		editor.settle(edits[i])
	}
	editors[0].waitForSeq(60)
	for row := 1; row <= 5; row++ {
		if got := check.Look(editors[0].look().state, "rows", fmt.Sprint(row)); got != "TTTTTT~~~" {
			t.Errorf("row %d is %v", row, got)
		}
	}
	r.verify()
}

func TestVotesThatRaceTheCloseCountOrAreRefused(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	far := redistest.StartProxy(t, server)
	r := openRoom(t, startNodes(t, server, far)...)
	host, voters := r.host(r.nodes[1]), make([]*socket, 40)
	for i := range voters {
		voters[i] = r.join(r.nodes[0], fmt.Sprint("voter", i), "")
	}
	host.expect(1, check.Request{Type: "poll_open", ID: "open", Kind: "move"})

	// Votes keep landing between the far node's count of the ballots and its commit.
	far.SetLatency(40 * time.Millisecond)
	closing, vote := check.Request{Type: "poll_close", ID: "close"}, check.Request{Type: "vote", ID: "vote", Poll: 1, Choice: "a"}
	voters[0].do(vote)
	host.send(closing)
	for _, voter := range voters[1:] {
		voter.send(vote)
		time.Sleep(10 * time.Millisecond)
	}
	host.settle(closing)
	for _, voter := range voters {
		voter.waitForAnswer(vote.ID)
	}
	if _, report := r.verify(); report.Votes == 0 {
		t.Error("no vote was counted")
	}
}

func TestTimedPollClosesOnceWithoutItsNode(t *testing.T) {
	t.Parallel()
	r := openRoomOnThreeNodes(t)
	host, viewers := r.host(r.nodes[0]), []*socket{r.join(r.nodes[1], "ann", ""), r.join(r.nodes[2], "bob", "")}
	host.expect(1, check.Request{Type: "poll_open", ID: "open", Kind: "move", Seconds: 2})
	r.nodes[0].kill()
	for _, viewer := range viewers {
		viewer.waitFor("the poll to close", func(now sight) bool { return check.PollOf(now.state).Tally != nil })
	}
	r.nodes[0].start()
	if _, report := r.verify(); report.Changes != 2 {
		t.Errorf("opening and closing made %d changes", report.Changes)
	}
}

func TestClassIsOneAcrossNodes(t *testing.T) {
	t.Parallel()
	r := openRoomOnThreeNodes(t)
	host, ann, bob := r.host(r.nodes[0]), r.join(r.nodes[1], "ann", ""), r.join(r.nodes[2], "bob", "")
	for _, s := range []*socket{host, ann, bob} {
		s.waitToHear("presence", `"count":3`)
	}
	host.do(check.Request{Type: "point", ID: "point", Row: 2, Col: 5})
	bob.waitToHear("pointer", `"row":2,"col":5`)

	ann.expect(1, check.Request{Type: "take_seat", ID: "queue"})
	host.expect(2, check.Request{Type: "leave_seat", ID: "stand"})
	ann.expect(3, command("hop", "a"))
	host.expect(4, check.Request{Type: "give_seat", ID: "give", Member: bob.look().member})
	bob.expect(5, command("hop", "a"))

	host.expect(6, check.Request{Type: "poll_open", ID: "open", Kind: "move"})
	ann.do(check.Request{Type: "vote", ID: "vote", Poll: 6, Choice: "d"})
	bob.do(check.Request{Type: "vote", ID: "vote", Poll: 6, Choice: "d"})
	host.waitToHear("presence", `"votes":2`)
	host.expect(7, check.Request{Type: "poll_close", ID: "close"})

	host.expect(8, check.Request{Type: "breakout_open", ID: "off", Size: 1})
	ann.waitToHear("you", "breakout")
	var you struct{ Breakout string }
	testkit.Must(t, json.Unmarshal([]byte(ann.last("you")), &you))
	r.group(you.Breakout).join(r.nodes[2], "ann", ann.look().token).expect(1, command("build", "l 3 0 8"))
	host.waitToHear("boards", "LLLLLLLLL")
	r.verify()
}
