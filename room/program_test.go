package room_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gridroom/engine"
	"gridroom/engine/own"
	"gridroom/engine/own/owntest"
	"gridroom/room"
	"gridroom/room/testkit/redistest"
)

// These stories are of lecturers' own programs. They run in real time, since the programs run in other processes.

const (
	unruly  = "../engine/own/testdata/unruly"
	sweeper = "../engine/own/testdata/sweeper"
)

func serveOwn(t *testing.T, where room.StoreConfig, programs ...engine.Game) *server {
	return startServer(t, where, room.Config{Games: slices.Concat(allGames, programs)})
}

// drawn is a state's or a picture's cells, with a space after each row but the last.
func drawn(cells any) string {
	var rows [][]string
	for _, row := range strings.Split(strings.Trim(string(encode(cells)), "{}[]"), "],") {
		rows = append(rows, strings.Split(row[strings.IndexByte(row, '[')+1:], ","))
	}
	var text []string
	for _, row := range rows {
		text = append(text, strings.ReplaceAll(strings.Join(row, ""), `"`, ""))
	}
	return strings.Join(text, " ")
}

func (c *client) shows(want string) {
	c.t.Helper()
	c.until("a board of "+want, func() bool { return drawn(c.state.at("cells")) == want })
}

func TestAProgramsRoomIsLikeAnyOther(t *testing.T) {
	t.Parallel()
	s := serveOwn(t, room.StoreConfig{Dir: t.TempDir()}, owntest.Open(t, unruly))
	host := s.create(doc{"game": "unruly"})
	friend := host.friend("Ana")
	friend.do("set_role", "role", "editor")
	host.play("d", "d")
	expect(t, "the raw text", friend.sees("messages", []string{"Bump!"}).text("output.2"), ".@#.")
	friend.play("w 2 2", "x 0 2")
	host.shows(".@.. .#.. ..#. ...G")
	expect(t, "the input", friend.export("input", ""), "w 1 1\nw 0 2\nw 2 2\nq\nd\nd\nx 0 2\n")
	if text := friend.export("transcript", ""); !strings.HasPrefix(text, "Placed at 1, 1.\n") || !strings.HasSuffix(text, "Command: Bye.\n") {
		t.Errorf("the transcript is %q", text)
	}
	host.do("undo")
	host.play("a")
	friend.shows("@.#. .#.. ..#. ...G")
	host.play("x 1 1")
	host.do("restart")
	friend.shows("@.#. .#.. ..#. ...G")
	host.fails("refused", "hint")
	host.fails("refused", "match_start")

	host.do("poll_open", "kind", "move", "seconds", 1)
	friend.sees("poll.open", true)
	friend.do("vote", "choice", "s")
	friend.shows("..#. @#.. ..#. ...G")

	host.do("poll_open", "kind", "predict", "command", "d", "pictures", true)
	pictures := friend.sees("poll.kind", "predict").object("poll.pictures")
	host.do("poll_close")
	answer := friend.sees("poll.open", false).text("poll.answer")
	var offered []string
	for choice := range pictures {
		offered = append(offered, drawn(pictures.at(choice+".cells")))
	}
	slices.Sort(offered)
	expect(t, "the pictures", offered, []string{"..#. .#.. @.#. ...G", "..#. .@.. ..#. ...G", "..#. @#.. ..#. ...G", "@.#. .#.. ..#. ...G"})
	expect(t, "the answer", drawn(pictures.at(answer+".cells")), "..#. @#.. ..#. ...G")
}

// heldBack makes each run of the command "B" say that it has begun, and then wait to be released.
type heldBack struct {
	*own.Game
	begun, released chan struct{}
}

func (h heldBack) Via(await engine.Await) engine.Game {
	return h.Game.Via(func(key string, work func() any) (any, bool) {
		return await(key, func() any {
			if strings.HasSuffix(strings.TrimSpace(key), "B") {
				h.begun <- struct{}{}
				<-h.released
			}
			return work()
		})
	})
}

func TestACommandThatHangsHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	game := heldBack{owntest.Open(t, unruly), make(chan struct{}, 100), make(chan struct{})}
	s := serveOwn(t, room.StoreConfig{Dir: t.TempDir()}, game)
	release := sync.OnceFunc(func() { close(game.released) })
	defer release()
	host := s.create(doc{"game": "unruly"})
	editor := host.friend("Ana")
	editor.do("set_role", "role", "editor")
	hanging := editor.post("command", "text", "B")
	<-game.begun
	// The position changes under the hanging command, which must still be refused after one run.
	host.play("s", "s")
	release()
	expect(t, "the refusal", hanging().text("message"), "the game's program did not answer within a second after that command, so it was not played")
	expect(t, "its later runs", len(game.begun), 0)
	for command, want := range map[string]string{"F": "printed without end", "C": "crashed"} {
		if got := editor.fails("refused", "command", "text", command); !strings.Contains(got, want) {
			t.Errorf("%s: %s", command, got)
		}
	}
	host.fails("refused", "poll_open", "kind", "predict", "command", "C")
	expect(t, "the turns", host.reaches(host.play("p")).number("stats.turns"), 3)
}

// slowProgram makes each run outlast the room's patience, and counts them.
type slowProgram struct {
	*own.Game
	runs *atomic.Int64
}

func (p slowProgram) Via(await engine.Await) engine.Game {
	return p.Game.Via(func(key string, work func() any) (any, bool) {
		return await(key, func() any {
			p.runs.Add(1)
			time.Sleep(40 * time.Millisecond)
			return work()
		})
	})
}

func TestEditorsOfASlowProgramDoNotKeepUndoingEachOthersRuns(t *testing.T) {
	t.Parallel()
	game := slowProgram{owntest.Open(t, unruly), &atomic.Int64{}}
	host := serveOwn(t, room.StoreConfig{Dir: t.TempDir()}, game).create(doc{"game": "unruly"})
	const editors = 12
	var friends []*client
	for range editors {
		friend := host.friend("Ana")
		friend.do("set_role", "role", "editor")
		friends = append(friends, friend)
	}
	var answers []func() doc
	for i, friend := range friends {
		answers = append(answers, friend.post("command", "text", fmt.Sprint("w ", 1+i/4, " ", i%4)))
	}
	for _, answer := range answers {
		expect(t, "the answer", answer().text("type"), "ack")
	}
	host.shows("@.#. #### #### ####")
	if runs := game.runs.Load(); runs > 3*editors {
		t.Errorf("%d edits took %d runs", editors, runs)
	}
}

const unrulyLesson = "# Walls\n\n## Ahead\n```unruly\nw 0 1\nq\n```\npredict: d\n\n## Home\n```unruly corner\n```\nchallenge: 0 edits\n"

func TestAProgramsRoomsOutliveItsRebuildingAndItsRemoval(t *testing.T) {
	t.Parallel()
	where := room.StoreConfig{RedisURL: redistest.Start(t).URL()}
	first := serveOwn(t, where, owntest.Open(t, unruly))
	host := first.create(doc{"game": "unruly"})
	player := host.friend("Ana")
	host.do("give_seat", "member", player.id)
	player.play("s", "w", "s")
	teacher := first.create(doc{"lesson": unrulyLesson, "pace": "own", "report_names": true})
	student := teacher.friend("Bo").beginHomework()
	student.next(1)
	student.do("vote", "choice", student.choices()[0])
	student.next(1)
	student.play(moves("sssddd")...)
	student.sees("status", "won")
	marks := teacher.report().list("students")
	expect(t, "the students", len(marks), 1)

	rebuilt := serveOwn(t, where, owntest.Open(t, unruly, "STRIDE 1", "STRIDE 2", "board[SIZE - 1][SIZE - 1] = 'G'", "board[2][2] = 'G'"))
	moved := rebuilt.join(host.code, doc{"token": player.token()})
	moved.shows("..#. @#.. .... ...G")
	expect(t, "the refusal's rule", moved.post("command", "text", "s")().text("rule"), engine.ProgramChanged)
	expect(t, "the trouble", rebuilt.read(rebuilt.Program(t.Context(), host.code, "")), doc{"trouble": "changed"})
	moved.do("restart")
	expect(t, "the trouble after a restart", rebuilt.read(rebuilt.Program(t.Context(), host.code, "")), doc{})
	moved.play("s")
	host.shows("..#. .#.. @.G. ....")
	moved.fails("forbidden", "restart")

	removed := serveOwn(t, where)
	left := removed.join(host.code, doc{"token": player.token()})
	left.shows("..#. .#.. @.G. ....")
	expect(t, "the refusal's rule", left.post("command", "text", "s")().text("rule"), engine.ProgramRemoved)
	expect(t, "a lesson's refusal", removed.join(student.code, doc{"token": student.token()}).post("lesson_go", "step", 1)().text("rule"),
		engine.ProgramRemoved)
	expect(t, "the input", left.export("input", ""), "w 1 1\nw 0 2\nq\ns\n")
	expect(t, "the history", left.history(0, 100).String(), player.history(0, 100).String())
	expect(t, "the marks", removed.join(teacher.code, doc{"token": teacher.token()}).report().list("students"), marks)
}

func TestASecretSetUpReachesNoPlayerOrSpectator(t *testing.T) {
	t.Parallel()
	s := serveOwn(t, room.StoreConfig{Dir: t.TempDir()}, owntest.Open(t, sweeper))
	host := s.create(doc{"game": "sweeper"})
	player := host.friend("Ana")
	host.do("give_seat", "member", player.id)
	host.sees("output.2", "..*")
	host.play("m 2 1")
	host.fails("refused", "poll_open", "kind", "predict", "command", "m 2 2")
	host.do("poll_open", "kind", "predict", "command", "o 0 0", "pictures", true)
	host.do("poll_close")
	player.shows(".## ### ###")
	host.do("poll_open", "kind", "move")
	player.sees("poll.choices", []string{})
	player.fails("refused", "vote", "choice", "m 0 1")
	player.fails("refused", "vote", "choice", "o  0 1")
	player.do("vote", "choice", "o 0 1")
	host.do("poll_close")
	player.shows("..# ### ###")
	for _, format := range []string{"level", "input", "transcript"} {
		_, err := s.Export(t.Context(), host.code, player.token(), format, "")
		expect(t, "exporting "+format, codeOf(err), "forbidden")
	}
	lesson := doc{"lesson": "## One\n```sweeper one\n```\n"}
	player.mu.Lock()
	public := string(encode([]any{player.messages, s.read(s.Games()).list("games")[3], s.read(s.Preview(encode(doc{"game": "sweeper"})))}))
	player.mu.Unlock()
	public += player.history(0, 100).String() + s.read(s.PreviewLesson(t.Context(), encode(lesson))).String()
	for _, secret := range []string{"m 1 2", "m 2 1", "..*", "mines are here"} {
		if strings.Contains(public, secret) {
			t.Errorf("%q is public", secret)
		}
	}
	unfenced := s.read(s.PreviewLesson(t.Context(), encode(doc{"lesson": "## One\n```sweeper\n```\n\n    m 0 1\n    m 2 2\n    q\n"})))
	expect(t, "the line of a level outside its fence", unfenced.list("mistakes")[0].number("line"), 5)
	player.play("o 1 2")
	expect(t, "the input once it is over", player.export("input", ""), "m 1 2\nm 2 1\nq\no 0 0\no 0 1\no 1 2\n")
}
