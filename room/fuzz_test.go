package room_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"gridroom/room"
)

// FuzzRequests sends a host's messages, one a line, through the decoder and the
// rules. Each must get one answer, and none may panic or spoil the room.
func FuzzRequests(f *testing.F) {
	for _, seed := range []string{
		`{"type":"command","id":"1","text":"l 7 -9999999999 9999999999"}` + "\n" + `{"type":"undo","id":"2"}`,
		`{"type":"load","id":"1","game":"survival","options":{"height":3,"seed":9007199254740993}}`,
		`{"type":"load","id":"1","game":"maze","level":"#PSE"}` + "\n" + `{"type":"hint","id":"2"}`,
		`{"type":"configure","id":"1","settings":{"title":"\ud800\u0000","locked":null}}`,
		`{"type":"configure","id":"1","settings":null}`,
		`{"type":"poll_open","id":"1","kind":"predict","command":"w"}` + "\n" + `{"type":"vote","id":"2","choice":"x"}` + "\n" + `{"type":"poll_close","id":"3"}`,
		`{"type":"rewind","id":"1","seq":18446744073709551615}`,
		`{"type":"point","id":"1","row":1e99,"col":0}`,
		`{"type":"breakout_join","id":"1"}` + "\n" + `{"type":"spotlight","id":"2","code":"..1"}`,
		`{"id":7,"type":["x"]}`, `null`, `[]`, `"hello"`, `{`, ``, strings.Repeat("[", 4000),
	} {
		f.Add(seed)
	}
	shared := startServer(f, room.StoreConfig{Dir: f.TempDir()}, room.Config{})
	f.Fuzz(func(t *testing.T, messages string) {
		if !utf8.ValidString(messages) {
			return // The socket refuses it.
		}
		s := &server{Node: shared.Node, t: t}
		if session, err := s.Join("BBBBBB", []byte(messages), mute{}); session != nil || codeOf(err) == "" {
			t.Fatalf("as a hello to no room, it got %v", err)
		}
		host := s.frogger()
		for sent, message := range strings.Split(messages, "\n") {
			host.session.Handle([]byte(message))
			host.until("an answer", func() bool { return countAnswers(host.messages) == sent+1 })
		}
		for _, refusal := range host.all("error") {
			if strings.Contains(refusal.text("message"), "the server's log") {
				t.Fatalf("the server failed: %v", refusal)
			}
		}
		expect(t, "the state that the history leads to", allStates(host)[host.history(0, 1).number("head")], host.now())
		if err := s.Delete(t.Context(), host.code, host.token()); err != nil {
			t.Fatal(err)
		}
	})
}

func countAnswers(messages []doc) (answers int) {
	for _, message := range messages {
		if kind := message.text("type"); kind == "ack" || kind == "error" {
			answers++
		}
	}
	return answers
}
