package commandtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// buildWithToy builds gridroom as it would be with one more Go file and one more line of the registry.
func buildWithToy(t *testing.T) (program string) {
	testkit.Slow(t)
	const opening = "var registry = gameList{\n"
	main, dir := filepath.Join(rig.Repository, "cmd", "gridroom"), t.TempDir()
	registry := strings.Replace(testkit.ReadFile(t, main, "games.go"), opening, opening+"\t{game: lamps{}},\n", 1)
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {
		filepath.Join(main, "lamps.go"): filepath.Join(main, "lamps_test.go"),
		filepath.Join(main, "games.go"): filepath.Join(dir, "games.go"),
	}})
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "games.go"), []byte(registry), 0o600))
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	program = filepath.Join(dir, "gridroom")
	build := []string{"go", "build", "-buildvcs=false", "-ldflags=-w", "-overlay", filepath.Join(dir, "overlay.json"), "-o", program, "."}
	testkit.Run(t, main, rig.AsReleased, build...)
	return program
}

func TestAGameOfOneFileAndOneLine(t *testing.T) {
	t.Parallel()
	program := buildWithToy(t)
	server := rig.ServeWith(t, t.TempDir(), []string{program})
	for name, test := range map[string]func(toy){
		"the catalogue says what it can do": toy.catalogue,
		"it is played, edited and undone":   toy.play,
		"a class steers it":                 toy.steer,
		"groups work on it":                 toy.breakout,
		"a lesson teaches it":               toy.lesson,
		"a room refuses what it lacks":      toy.refusals,
		"another game keeps its solver":     toy.preview,
		"a program plays it":                toy.bot,
	} {
		t.Run(name, func(t *testing.T) { test(toy{t, server, program}) })
	}
	t.Run("commands", func(t *testing.T) { runScriptsWith(t, program, "testdata/toy", nil) })
}

// toy is one test's view of a server that has the toy game.
type toy struct {
	*testing.T
	server  *rig.Server
	program string
}

const (
	toyStart = "o** *oo o**"
	// toyHalfWon is the board after "r 1". "c 0" then wins.
	toyHalfWon = "o** o** o**"
)

func (t toy) room() (client.Room, *client.Conn) {
	return rig.OpenRoom(t, t.server.Server, client.RoomSetup{Game: "lamps"})
}

// call makes an HTTP request, which must get the status and hold each text.
func (t toy) call(path, token string, body any, status int, texts ...string) string {
	t.Helper()
	method, sent := http.MethodGet, io.Reader(nil)
	if body != nil {
		encoded, err := json.Marshal(body)
		testkit.Must(t, err)
		method, sent = http.MethodPost, strings.NewReader(string(encoded))
	}
	got, answer, err := rig.Call(testkit.Within(t), t.server.HTTPClient, method, t.server.URL+"/api/"+path, token, sent)
	testkit.Must(t, err)
	if got != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(answer, text) }) {
		t.Fatalf("%s gave %d %s, want %d with %q", path, got, answer, status, texts)
	}
	return answer
}

type fields = map[string]any

func (t toy) do(member *client.Conn, kind string, with fields) {
	t.Helper()
	if _, err := member.Request(testkit.Within(t), kind, with); err != nil {
		t.Fatalf("%s %v: %v", kind, with, err)
	}
}

func (t toy) isRefused(member *client.Conn, kind string, with fields, why string) {
	t.Helper()
	_, err := member.Request(testkit.Within(t), kind, with)
	if refusal, ok := errors.AsType[*client.Error](err); !ok || !strings.Contains(refusal.Message, why) {
		t.Errorf("%s %v gave %v, want a refusal with %q", kind, with, err, why)
	}
}

// sees waits for a board and its status, as in "o** *oo o** playing".
func (t toy) sees(member *client.Conn, want string) client.State {
	t.Helper()
	var got string
	state, err := member.Wait(testkit.Within(t), func(s client.State) bool {
		got = fmt.Sprint(s.Rows[0], " ", s.Rows[1], " ", s.Rows[2], " ", s.Status)
		return got == want
	})
	if err != nil {
		t.Fatalf("the board is %q, want %q: %v", got, want, err)
	}
	return state
}

func (t toy) catalogue() {
	var catalogue struct {
		Games []struct {
			Name         string
			Capabilities []string
			Moves        []struct{ Text, Name string }
		}
	}
	answer := t.call("games", "", nil, http.StatusOK)
	testkit.Must(t, json.Unmarshal([]byte(answer), &catalogue))
	for i, want := range []string{
		"{lamps [] [{r 0 row 0} {r 1 row 1} {r 2 row 2} {c 0 column 0} {c 1 column 1} {c 2 column 2}]}",
		"{frogger [solve predict tutor match console script check] [{w up} {a left} {s down} {d right}]}",
	} {
		if got := fmt.Sprint(catalogue.Games[i]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if strings.Contains(answer, "null") {
		t.Errorf("something that a game left out is null in %s", answer)
	}
}

func (t toy) play() {
	room, host := t.room()
	watcher := rig.Join(t, t.server.Server, room.Code, "")
	rig.Play(t, host, "R 1", "switch 0 0")
	t.sees(watcher, "*** o** o** playing")
	t.isRefused(host, "command", fields{"text": "w"}, "send r row, c col or switch row col")
	t.do(host, "undo", nil)
	t.sees(watcher, toyHalfWon+" playing")
	rig.Play(t, host, "c 0")
	t.sees(watcher, "*** *** *** won")

	path := "rooms/" + room.Code
	t.call(path+"/history?after=0", room.Token, nil, http.StatusOK, `"switched row 1"`, `"switched a lamp"`, `"undone"`, `"won"`)
	t.call(path+"/games", room.Token, nil, http.StatusOK, `"game":"lamps"`, `"turns":2`)
	t.call(path+"/export?format=level&at=start", room.Token, nil, http.StatusOK, "o**\n*oo\no**\n")
	t.do(host, "restart", nil)
	t.sees(watcher, toyStart+" playing")
}

// voteFor has a student choose in the host's open poll, and the host close it.
func (t toy) voteFor(host, student *client.Conn, choice string) {
	t.Helper()
	rig.AllSee(t, host, student)
	state, err := student.State()
	testkit.Must(t, err)
	if got := strings.Join(state.Poll.Choices, ","); got != "r 0,r 1,r 2,c 0,c 1,c 2" {
		t.Errorf("the class chooses among %s", got)
	}
	t.do(student, "vote", fields{"choice": choice})
	t.do(host, "poll_close", nil)
}

func (t toy) steer() {
	room, host := t.room()
	student := rig.Join(t, t.server.Server, room.Code, "")
	t.do(host, "poll_open", fields{"kind": "move"})
	t.isRefused(student, "vote", fields{"choice": "w"}, "r 0")
	t.voteFor(host, student, "r 1")
	t.sees(student, toyHalfWon+" playing")
}

// joinGroup follows the class's only student into their group's room.
func (t toy) joinGroup(code string, student *client.Conn) *client.Conn {
	t.Helper()
	var class struct{ Breakout struct{ ID int } }
	_, err := student.Wait(testkit.Within(t), func(s client.State) bool {
		return json.Unmarshal(s.JSON, &class) == nil && class.Breakout.ID != 0
	})
	testkit.Must(t, err)
	return rig.Join(t, t.server.Server, fmt.Sprintf("%s.%d.1", code, class.Breakout.ID), student.Token())
}

func (t toy) breakout() {
	room, host := t.room()
	student := rig.Join(t, t.server.Server, room.Code, "")
	t.do(host, "breakout_open", fields{"size": 1})
	group := t.joinGroup(room.Code, student)
	rig.Play(t, group, "r 1", "c 0")
	t.sees(group, "*** *** *** won")
	t.do(host, "breakout_close", nil)
	t.sees(host, toyStart+" playing")
}

const toyLesson = "# Lamps\n\n## Look\nWhich row is odd?\n```lamps cross\n```\n\n## Vote\nsteer:\n\n## Try\nchallenge: 0 edits, 2 moves\n"

func (t toy) lesson() {
	preview := t.call("lessons/preview", "", fields{"lesson": toyLesson}, http.StatusOK, `"mistakes":[]`)
	if strings.Contains(preview, "unedited") {
		t.Errorf("a solver speaks in %s", preview)
	}
	var room client.Room
	testkit.Must(t, json.Unmarshal([]byte(t.call("rooms", "", fields{"lesson": toyLesson}, http.StatusCreated)), &room))
	host, student := rig.Join(t, t.server.Server, room.Code, room.Token), rig.Join(t, t.server.Server, room.Code, "")
	if state := t.sees(student, toyStart+" playing"); !strings.Contains(string(state.JSON), "Which row is odd?") {
		t.Errorf("the class does not see the text in %s", state.JSON)
	}

	t.do(host, "lesson_next", nil)
	t.do(host, "lesson_next", nil)
	t.voteFor(host, student, "r 1")
	t.sees(student, toyHalfWon+" playing")

	t.do(host, "lesson_next", nil)
	t.do(host, "lesson_next", nil)
	group := t.joinGroup(room.Code, student)
	t.isRefused(group, "command", fields{"text": "switch 0 0"}, "edit")
	rig.Play(t, group, "r 1", "c 0")
	if state := t.sees(group, "*** *** *** won"); !strings.Contains(string(state.JSON), `"solved":true`) {
		t.Errorf("the challenge is not solved in %s", state.JSON)
	}
	t.call("rooms/"+room.Code+"/report", room.Token, nil, http.StatusOK, "Try")
}

// preview uses a map whose safest win takes four moves, and whose shortest takes two.
func (t toy) preview() {
	const lesson = "# Mines\n\n## Dash\n```survival\nP X E\n. . .\n. . .\n```\nchallenge: 0 edits, 2 moves\n"
	t.call("lessons/preview", "", fields{"lesson": lesson}, http.StatusOK, `"unedited":{"moves":2,"winnable":"yes"}`)
}

func (t toy) refusals() {
	room, host := t.room()
	t.isRefused(host, "hint", nil, "Lamps has no solver")
	t.isRefused(host, "poll_open", fields{"kind": "predict", "command": "r 1"}, "Lamps has no questions about what a command will do")
	t.isRefused(host, "poll_open", fields{"kind": "where", "command": "r 1"}, "Lamps has no questions about where a piece ends up")
	t.isRefused(host, "match_start", fields{"computer": "easy"}, "Lamps cannot be played as a match")
	for _, format := range []string{"input", "transcript"} {
		path := "rooms/" + room.Code + "/export?format=" + format
		t.call(path, room.Token, nil, http.StatusConflict, "Lamps cannot be written as console input")
	}
	t.call("compare", "", fields{"game": "lamps", "input": "r 1", "output": "o**"}, http.StatusBadRequest, "cannot be checked")
	rig.Play(t, host, "r 1")
}

func (t toy) bot() {
	room, host := t.room()
	t.do(host, "leave_seat", nil)
	const program = "echo w; echo 'R  1'; echo c 0; cat >/dev/null"
	bot := testkit.Command("", nil, t.program, "bot", t.server.URL, room.Code, "--delay=0", "--", "sh", "-c", program)
	said, err := bot.CombinedOutput()
	if err != nil || !strings.Contains(string(said), `"w", which is not r 0, r 1, r 2, c 0, c 1 or c 2`) {
		t.Errorf("the bot ended with %v, and said %s", err, said)
	}
	t.sees(host, "*** *** *** won")
}
