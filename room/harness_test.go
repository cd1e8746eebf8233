package room_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
	"gridroom/room"
	"gridroom/room/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var allGames = []engine.Game{frogger.Game(), maze.Game(), survival.Game()}

// minefield has a mine straight below the player, and a safe way round by "dss".
const minefield = ". P . .\n. X . .\n. . E .\n"

// doc is a JSON object.
type doc map[string]any

// at follows a dotted path, and returns nil if it leads nowhere.
func (d doc) at(path string) any {
	var value any = map[string]any(d)
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

func (d doc) text(path string) string {
	text, _ := d.at(path).(string)
	return text
}

func (d doc) number(path string) int {
	number, _ := d.at(path).(float64)
	return int(number)
}

func (d doc) object(path string) doc {
	object, _ := d.at(path).(map[string]any)
	return object
}

func (d doc) list(path string) (docs []doc) {
	values, _ := d.at(path).([]any)
	for _, value := range values {
		docs = append(docs, value.(map[string]any))
	}
	return docs
}

func (d doc) String() string { return string(encode(d)) }

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func decode(data []byte) (d doc) {
	if err := json.Unmarshal(data, &d); err != nil {
		panic(fmt.Sprintf("%v in %s", err, data))
	}
	return d
}

// patched applies a JSON Merge Patch, and changes neither argument.
func patched(state, diff doc) doc {
	next := doc{}
	maps.Copy(next, state)
	for name, value := range diff {
		if inner, nested := value.(map[string]any); nested {
			before, _ := next[name].(map[string]any)
			next[name] = map[string]any(patched(before, inner))
		} else if next[name] = value; value == nil {
			delete(next, name)
		}
	}
	return next
}

// expect compares as JSON, so that 3 and 3.0 are the same.
func expect(t testing.TB, what string, got, want any) {
	t.Helper()
	if g, w := encode(got), encode(want); string(g) != string(w) {
		t.Fatalf("%s is %s, want %s", what, g, w)
	}
}

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*room.Error](err); ok {
		return refusal.Code
	}
	return fmt.Sprint(err)
}

// server is a node on a store. Both close when the test ends.
type server struct {
	*room.Node
	t     testing.TB
	store *room.Store
	stop  func()
}

func startServer(t testing.TB, where room.StoreConfig, config room.Config) *server {
	t.Helper()
	store, err := room.OpenStore(t.Context(), where)
	if err != nil {
		t.Fatal(err)
	}
	if config.Games == nil {
		config.Games = allGames
	}
	s := &server{Node: room.NewNode(store, config), t: t, store: store}
	s.stop = sync.OnceFunc(func() {
		s.Close()
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.stop)
	return s
}

// story runs a test on the embedded store, under a clock that jumps whenever all is waiting.
func story(t *testing.T, tell func(*testing.T, *server)) {
	storyWith(t, room.Config{}, tell)
}

func storyWith(t *testing.T, config room.Config, tell func(*testing.T, *server)) {
	synctest.Test(t, func(t *testing.T) { tell(t, startServer(t, room.StoreConfig{Dir: t.TempDir()}, config)) })
}

// create makes a room, and returns its host.
func (s *server) create(body doc) *client {
	s.t.Helper()
	code, token, err := s.Create(s.t.Context(), encode(body), "")
	if err != nil {
		s.t.Fatal(err)
	}
	return s.join(code, doc{"token": token})
}

func (s *server) frogger() *client { return s.create(doc{"game": "frogger"}) }

func (s *server) tryJoin(code string, hello doc) (*client, error) {
	c := &client{t: s.t, server: s, code: code, news: make(chan struct{})}
	greeting := doc{"type": "hello", "v": 1}
	maps.Copy(greeting, hello)
	session, err := s.Join(code, encode(greeting), c)
	if err != nil {
		return nil, err
	}
	c.session, c.leave = session, sync.OnceFunc(session.Leave)
	s.t.Cleanup(c.leave)
	c.until("a snapshot", func() bool { return c.state != nil })
	c.id = c.last("welcome").text("member.id")
	return c, nil
}

func (s *server) join(code string, hello doc) *client {
	s.t.Helper()
	c, err := s.tryJoin(code, hello)
	if err != nil {
		s.t.Fatalf("joining %s: %v", code, err)
	}
	return c
}

func (s *server) read(data []byte, err error) doc {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	return decode(data)
}

// client is a room.Conn that keeps all it is sent, and fails its test if that breaks the protocol.
type client struct {
	t        testing.TB
	server   *server
	session  *room.Session
	code, id string
	leave    func()
	// stall blocks writes until it is closed, as a client who stops reading does.
	stall atomic.Pointer[chan struct{}]

	mu       sync.Mutex
	news     chan struct{}
	messages []doc
	state    doc
	seq      int
	closed   string
}

func (c *client) Send(messages []*protocol.Message) error {
	if resume := c.stall.Load(); resume != nil {
		<-*resume
	}
	c.update(func() {
		for _, message := range messages {
			c.take(message.JSON)
		}
	})
	return nil
}

func (c *client) take(data []byte) {
	message := decode(data)
	switch message.text("type") {
	case "snapshot":
		c.state, c.seq = message.object("state"), message.number("seq")
	case "patch":
		if message.number("from") != c.seq || message.number("seq") <= c.seq || len(message.list("events")) > 16 {
			c.t.Errorf("at seq %d came %v", c.seq, message)
		}
		c.state, c.seq = patched(c.state, message.object("diff")), message.number("seq")
	case "ack":
		if message.number("seq") > c.seq {
			c.t.Errorf("at seq %d came %v, ahead of its state", c.seq, message)
		}
	}
	if message.text("type") != "patch" && bytes.Contains(data, []byte(":null")) {
		c.t.Errorf("a null in %v", message)
	}
	c.messages = append(c.messages, message)
}

func (c *client) Close(reason string) { c.update(func() { c.closed = reason }) }

func (c *client) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	close(c.news)
	c.news = make(chan struct{})
}

// until waits for done, which it calls with the client locked.
func (c *client) until(what string, done func() bool) {
	c.t.Helper()
	timeout := time.NewTimer(time.Minute)
	defer timeout.Stop()
	for {
		c.mu.Lock()
		ok, news, recent := done(), c.news, c.messages[max(0, len(c.messages)-5):]
		c.mu.Unlock()
		if ok {
			return
		}
		select {
		case <-news:
		case <-timeout.C:
			c.t.Fatalf("no %s came; the last messages were %v", what, recent)
		}
	}
}

// all returns the messages of a type so far.
func (c *client) all(kind string) []doc {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.messages), func(message doc) bool { return message.text("type") != kind })
}

func (c *client) last(kind string) doc {
	if all := c.all(kind); len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

// hears waits until the latest message of a type has a value at a path.
func (c *client) hears(kind, path string, want any) (found doc) {
	c.t.Helper()
	c.until(fmt.Sprintf("%s with %s = %v", kind, path, want), func() bool {
		for _, found = range slices.Backward(c.messages) {
			if found.text("type") == kind {
				return string(encode(found.at(path))) == string(encode(want))
			}
		}
		return false
	})
	return found
}

// sees waits until the state has a value at a path, and returns that state.
func (c *client) sees(path string, want any) (state doc) {
	c.t.Helper()
	c.until(fmt.Sprintf("state with %s = %v", path, want), func() bool {
		state = c.state
		return string(encode(state.at(path))) == string(encode(want))
	})
	return state
}

// reaches waits for a change, and returns the state.
func (c *client) reaches(seq int) (state doc) {
	c.t.Helper()
	c.until(fmt.Sprint("change ", seq), func() bool {
		state = c.state
		return c.seq >= seq
	})
	return state
}

func (c *client) now() doc { return c.reaches(0) }

func (c *client) isClosed(reason string) {
	c.t.Helper()
	c.until("close for "+reason, func() bool { return c.closed == reason })
}

func (c *client) token() string { return c.last("welcome").text("token") }

// friend joins someone new to the same room.
func (c *client) friend(name string) *client { return c.server.join(c.code, doc{"name": name}) }

// again opens another connection as the same member.
func (c *client) again() *client { return c.server.join(c.code, doc{"token": c.token()}) }

// post sends a request without waiting. Its fields are names and values in turn.
func (c *client) post(kind string, fields ...any) (answer func() doc) {
	request := doc{"type": kind, "id": rand.Text()}
	for pair := range slices.Chunk(fields, 2) {
		request[pair[0].(string)] = pair[1]
	}
	c.mu.Lock()
	read := len(c.messages)
	c.mu.Unlock()
	c.session.Handle(encode(request))
	return func() (found doc) {
		c.t.Helper()
		c.until(fmt.Sprint("answer to ", request), func() bool {
			for ; read < len(c.messages); read++ {
				if found = c.messages[read]; reflect.DeepEqual(found["id"], request["id"]) {
					return true
				}
			}
			return false
		})
		return found
	}
}

// do makes a request that must be accepted, and returns its seq.
func (c *client) do(kind string, fields ...any) int {
	c.t.Helper()
	answer := c.post(kind, fields...)()
	if answer.text("type") != "ack" {
		c.t.Fatalf("%s %v got %v", kind, fields, answer)
	}
	return answer.number("seq")
}

// fails makes a request that must get an error code, and returns the message.
func (c *client) fails(code, kind string, fields ...any) string {
	c.t.Helper()
	answer := c.post(kind, fields...)()
	if answer.text("code") != code || answer.text("message") == "" {
		c.t.Fatalf("%s %v got %v, want %s", kind, fields, answer, code)
	}
	return answer.text("message")
}

func (c *client) play(commands ...string) (seq int) {
	c.t.Helper()
	for _, command := range commands {
		seq = c.do("command", "text", command)
	}
	return seq
}

func moves(run string) []string { return strings.Split(run, "") }

func (c *client) configure(settings doc) int {
	c.t.Helper()
	return c.do("configure", "settings", settings)
}

func (c *client) history(after, limit int) doc {
	c.t.Helper()
	return c.server.read(c.server.History(c.t.Context(), c.code, c.token(), uint64(after), limit))
}

func (c *client) export(format, at string) string {
	c.t.Helper()
	text, err := c.server.Export(c.t.Context(), c.code, c.token(), format, at)
	if err != nil {
		c.t.Fatalf("exporting %s: %v", format, err)
	}
	return text
}
