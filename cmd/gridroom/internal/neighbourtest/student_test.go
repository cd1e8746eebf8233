//go:build linux

package neighbourtest

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gridroom/hub/client"
)

type fields = map[string]any

// student is a bare socket that decodes as little as it can, because it shares
// the machine with the server. Only one goroutine may use it at a time.
type student struct {
	*scene
	conn  *websocket.Conn
	token string
	// news has each message that is not the room's state. It is closed with the socket.
	news chan message
}

type message struct {
	Type, ID, Code, Message, Token, Breakout string
}

// join reads at most bytesPerSecond, unless that is 0.
func (s *scene) join(code string, hello fields, bytesPerSecond int) (*student, error) {
	conn, _, err := websocket.Dial(s.ctx, s.URL+"/api/rooms/"+code+"/ws", &websocket.DialOptions{HTTPClient: loudClient}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	st := &student{scene: s, conn: conn, news: make(chan message, 64)}
	go st.listen(bytesPerSecond)
	greeting := fields{"type": "hello", "v": 1}
	maps.Copy(greeting, hello)
	if err := wsjson.Write(s.ctx, conn, greeting); err != nil {
		return nil, err
	}
	welcome, err := st.until(func(m message) bool { return m.Type == "welcome" })
	st.token = welcome.Token
	return st, err
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// listen ends, and closes the socket, with the scene.
func (st *student) listen(bytesPerSecond int) {
	defer close(st.news)
	defer st.leave()
	for {
		_, reader, err := st.conn.Reader(st.ctx)
		if err != nil {
			return
		}
		text := buffers.Get().(*bytes.Buffer)
		text.Reset()
		size, _ := text.ReadFrom(reader) // The next Reader meets the error again.
		switch kind, _, _ := bytes.Cut(bytes.TrimPrefix(text.Bytes(), []byte(`{"type":"`)), []byte(`"`)); string(kind) {
		case "welcome", "ack", "error", "you", "outlook":
			var m message
			if _ = json.Unmarshal(text.Bytes(), &m); m.Type != "you" || m.Breakout != "" {
				select {
				case st.news <- m:
				case <-st.ctx.Done():
				}
			}
		}
		buffers.Put(text)
		if bytesPerSecond > 0 {
			time.Sleep(time.Duration(size) * time.Second / time.Duration(bytesPerSecond))
		}
	}
}

func (st *student) leave() { _ = st.conn.CloseNow() }

// until stops at a message that is wanted, or with a *client.Error at any other refusal.
func (st *student) until(wanted func(message) bool) (message, error) {
	for m := range st.news {
		if wanted(m) {
			return m, nil
		} else if m.Type == "error" {
			return m, &client.Error{Code: m.Code, Message: m.Message}
		}
	}
	return message{}, io.ErrUnexpectedEOF
}

func (st *student) send(kind string, more fields) (id string, err error) {
	id = rand.Text()
	request := fields{"type": kind, "id": id}
	maps.Copy(request, more)
	return id, wsjson.Write(st.ctx, st.conn, request)
}

func (st *student) ask(kind string, more fields) error {
	id, err := st.send(kind, more)
	if err == nil {
		_, err = st.until(func(m message) bool { return m.Type == "ack" && m.ID == id })
	}
	return err
}

var loudClient = &http.Client{Transport: &http.Transport{}}

// download reads a room's route as a browser does, but leaves it compressed.
func download(ctx context.Context, server, path, token string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, server+"/api/rooms/"+path, nil)
	if err != nil {
		return err
	}
	request.Header = http.Header{"Accept-Encoding": {"gzip"}, "Authorization": {"Bearer " + token}}
	return fetch(request)
}

// fetch reads an answer to its end, and wants it to be a success.
func fetch(request *http.Request) error {
	response, err := loudClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err = io.Copy(io.Discard, response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", request.URL.Path, response.Status)
	}
	return err
}
