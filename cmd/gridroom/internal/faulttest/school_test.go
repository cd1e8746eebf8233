//go:build linux

package faulttest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/room/testkit"
)

// These casts ask questions and break out, so a report is there to be checked.
var (
	// improvising is a class with no lesson, whose teacher uses every tool.
	improvising = cast{name: "class", room: `{"game": "frogger", "report_names": true}`, end: callBack, parts: []part{
		{"host", 1, 1, teacherRequest, nil}, {"player", 1, 4, playerRequest, groupRequest},
		{"editor", 2, 4, editorRequest, groupRequest}, {"voter", 3, 1, studentRequest, groupRequest},
	}}
	lesson = cast{name: "lesson", room: lessonRoom("class"), end: callBack, parts: []part{
		{"host", 1, 1, lessonRequest, nil}, {"student", 5, 1, studentRequest, challengeRequest},
	}}
	homework = cast{name: "homework", room: lessonRoom("own"), parts: []part{
		{"host", 1, 1, setterRequest, nil}, {"student", 3, 1, beginRequest, homeworkRequest},
	}}
)

const lessonSteps = 12

// lessonRoom has every kind of step, on a board that three moves to the right win.
func lessonRoom(pace string) string {
	text := "# Three steps\n"
	for step := range lessonSteps {
		text += fmt.Sprintf("## Step %d\n```survival\nP..E\n.#..\n....\n```\n%s\n", step+1,
			[]string{"predict: d", "where: s", "challenge: 0 edits, 5 moves", "predict: put 0 1 #", "steer:", "challenge: 1 edit"}[step%6])
	}
	body, _ := json.Marshal(map[string]any{"lesson": text, "pace": pace, "report_names": true})
	return string(body)
}

func teacherRequest(random *rand.Rand, now sight) check.Request {
	switch roll := random.IntN(100); {
	case now.state["breakout"] != nil && roll < 15:
		return check.Request{Type: "breakout_close"}
	case roll >= 97:
		return check.Request{Type: "breakout_open", Size: 1 + random.IntN(3)}
	case check.PollOf(now.state).Open && roll < 10:
		return check.Request{Type: "poll_again"}
	case roll < 8:
		return check.Request{
			Type: "poll_open", Kind: pick(random, "predict", "where"), Command: pick(random, "w", "a", "d"), Seconds: pick(random, 0, 3),
		}
	}
	return hostRequest(random, now)
}

func lessonRequest(random *rand.Rand, now sight) check.Request {
	switch next, roll := check.Look(now.state, "lesson", "next"), random.IntN(100); {
	case next == "end" || roll < 2:
		return check.Request{Type: "lesson_go", Step: 1 + random.IntN(lessonSteps)}
	case next == "reveal" && roll < 10:
		return check.Request{Type: "poll_again"}
	case next == "reveal" && roll < 70, next == "stop" && roll < 90:
		return check.Request{}
	}
	return check.Request{Type: "lesson_next", Size: 1 + random.IntN(2)}
}

// studentRequest is mostly idle while there is nothing to vote on.
func studentRequest(random *rand.Rand, now sight) check.Request {
	switch {
	case now.state["breakout"] != nil && now.group == "":
		return check.Request{Type: "breakout_join"}
	case check.PollOf(now.state).Open || random.IntN(10) == 0:
		return voterRequest(random, now)
	}
	return check.Request{}
}

func groupRequest(random *rand.Rand, now sight) check.Request {
	if check.Look(now.state, "seat", "id") != now.member || random.IntN(2) == 0 {
		return editorRequest(random, now)
	}
	return command("", pick(random, "a", "d"))
}

func challengeRequest(random *rand.Rand, now sight) check.Request {
	if now.state["status"] != "playing" || random.IntN(12) == 0 {
		return check.Request{Type: "restart"}
	}
	return command("", pick(random, "d", "d", "d", "d", "a", "s", "w", "put 1 3 #"))
}

// setterRequest now and then closes the homework, and soon opens it again. It may also open one that is open.
func setterRequest(random *rand.Rand, now sight) check.Request {
	switch roll := random.IntN(100); {
	case now.state["breakout"] == nil && roll < 30, roll == 99:
		return check.Request{Type: "breakout_open", Size: 1}
	case roll < 2:
		return check.Request{Type: "breakout_close"}
	}
	return check.Request{}
}

func beginRequest(_ *rand.Rand, now sight) check.Request {
	if now.group == "" {
		return check.Request{Type: "breakout_join"}
	}
	return check.Request{}
}

// homeworkRequest goes back now and then, to answer a question a second time.
func homeworkRequest(random *rand.Rand, now sight) check.Request {
	switch roll := random.IntN(100); {
	case check.PollOf(now.state).Open:
		return voterRequest(random, now)
	case now.state["challenge"] != nil && roll < 85:
		return challengeRequest(random, now)
	case roll%10 == 0 || check.Look(now.state, "lesson", "next") == "end":
		return check.Request{Type: "lesson_go", Step: 1 + random.IntN(lessonSteps)}
	}
	return check.Request{Type: "lesson_next"}
}

// callBack leaves a class with no timer running, in its own room or a group's.
func callBack(r *watch) { endWith(r, "breakout_close", "poll_cancel") }

// endWith has the host make some last requests, which may well be refused.
func endWith(r *watch, kinds ...string) {
	host := r.host(r.servers[0])
	for _, kind := range kinds {
		testkit.WaitFor(r.t, kind+" to be settled", func() bool {
			host.send(check.Request{Type: kind, ID: kind})
			return host.waitForAnswer(kind).Settles()
		})
	}
}
