//go:build linux

package faulttest

import (
	"fmt"
	"math/rand/v2"

	"gridroom/cmd/gridroom/internal/faulttest/check"
)

// choose picks a member's next request. One with no Type is a moment's idleness.
type choose func(*rand.Rand, sight) check.Request

// part is a way to behave in a room.
type part struct {
	name  string
	count int
	// window is how many requests may be unsettled at once.
	window int
	next   choose
	// inGroup, if set, is what they do in the room that a breakout sends them to.
	inGroup choose
}

// cast is who is in a room, and what they are doing there.
type cast struct {
	name string
	// room is the body that makes it.
	room  string
	parts []part
	// proves picks out an event, on the host's socket, that shows them to be under way.
	proves func(check.Event) bool
	// end, if set, stops what the room would go on doing by itself.
	end func(*watch)
}

var class = cast{
	name: "class", room: emptyRiver, proves: showsVotes,
	parts: []part{
		{"host", 1, 1, hostRequest, nil}, {"player", 2, 4, playerRequest, nil}, {"editor", 3, 4, editorRequest, nil},
		{"voter", 5, 1, voterRequest, nil},
	},
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func hostRequest(random *rand.Rand, now sight) check.Request {
	poll, roll := check.PollOf(now.state), random.IntN(100)
	switch {
	case now.state["status"] != "playing":
		return check.Request{Type: "restart"}
	case poll.Open && roll < 20:
		return check.Request{Type: "poll_close", Poll: poll.ID}
	case roll < 10:
		return check.Request{Type: "poll_open", Kind: "move", Seconds: pick(random, 0, 1)}
	case roll < 20 && !poll.Open:
		return check.Request{Type: "undo"}
	case check.Look(now.state, "seat", "id") == now.member:
		return check.Request{Type: "leave_seat"}
	}
	return check.Request{Type: "point", Row: 1 + random.IntN(8), Col: 1 + random.IntN(8)}
}

func playerRequest(random *rand.Rand, now sight) check.Request {
	switch {
	case check.Look(now.state, "seat", "id") != now.member:
		return check.Request{Type: "take_seat"}
	case random.IntN(30) == 0:
		return check.Request{Type: "leave_seat"}
	}
	return command("", pick(random, "w", "a", "a", "s", "s", "d", "d"))
}

func editorRequest(random *rand.Rand, now sight) check.Request {
	if check.Look(now.state, "roles", now.member) == nil {
		return check.Request{Type: "set_role", Role: "editor"}
	}
	row, col := 1+random.IntN(7), random.IntN(9)
	logs := fmt.Sprintf("l %d %d %d", row, col, col+random.IntN(9-col))
	return command("", pick(random, logs, logs, logs, fmt.Sprint("c ", row), fmt.Sprint("r ", row, " ", col),
		fmt.Sprint("b ", row, " ", col)))
}

func voterRequest(random *rand.Rand, now sight) check.Request {
	// No poll opens at change 0, so with none to see the vote names one that never will.
	poll := check.PollOf(now.state).ID
	if poll == 0 {
		poll = 1 << 40
	}
	choice := "w"
	if choices, _ := check.Look(now.state, "poll", "choices").([]any); len(choices) > 0 {
		choice = pick(random, choices...).(string)
	}
	return check.Request{Type: "vote", Poll: poll, Choice: choice}
}
