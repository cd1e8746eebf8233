package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"gridroom/room/protocol"
)

const (
	// pollTries is above one because a cursor is good on any node.
	pollTries = 3
	// ackLimit bounds an ack's wait for its state, which a failover may have lost.
	ackLimit = 10 * time.Second
)

// poller is a carrier over the routes for networks without WebSockets.
type poller struct {
	server Server
	path   string
	life   context.Context
	end    context.CancelCauseFunc
	// out has the hello, and then the requests. in has what Read is to return.
	out, in chan []byte

	// mu is held while passing messages on, which keeps them in order.
	mu    sync.Mutex
	token string
	seq   int64
	// moved is closed and replaced when seq changes.
	moved chan struct{}
}

func newPoller(server Server, path string) *poller {
	p := &poller{server: server, path: path, out: make(chan []byte, 1024), in: make(chan []byte), moved: make(chan struct{})}
	p.life, p.end = context.WithCancelCause(context.Background())
	go func() { p.end(p.follow()) }()
	return p
}

func (p *poller) Read(ctx context.Context) (websocket.MessageType, []byte, error) {
	select {
	case message := <-p.in:
		return websocket.MessageText, message, nil
	case <-ctx.Done():
		p.end(context.Cause(ctx))
	case <-p.life.Done():
	}
	return 0, nil, context.Cause(p.life)
}

func (p *poller) Write(ctx context.Context, _ websocket.MessageType, message []byte) error {
	select {
	case p.out <- bytes.Clone(message):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-p.life.Done():
		return context.Cause(p.life)
	}
}

func (p *poller) CloseNow() error {
	p.end(net.ErrClosed)
	return nil
}

// polled is any answer of the three routes.
type polled struct {
	Type, ID, Code, Token, Cursor string
	Seq                           int64
	Messages                      []json.RawMessage

	status int
	text   []byte
}

func (p *poller) call(method, route string, body []byte) (answer polled, err error) {
	p.mu.Lock()
	token := p.token
	p.mu.Unlock()
	response, err := p.server.send(p.life, method, p.path+route, token, body)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	if answer.text, err = io.ReadAll(io.LimitReader(response.Body, maxMessage)); err != nil {
		return answer, err
	}
	if answer.status = response.StatusCode; json.Unmarshal(answer.text, &answer) != nil || answer.Type == "" && answer.Cursor == "" {
		return answer, strangerError(response)
	}
	return answer, nil
}

// follow joins and then polls, until it returns why it cannot go on.
func (p *poller) follow() error {
	var hello []byte
	select {
	case hello = <-p.out:
	case <-p.life.Done():
		return nil
	}
	updates := fmt.Sprintf("/updates?wait=%d&cursor=", protocol.BriefPoll/time.Second)
	answer, err := p.call(http.MethodPost, "/join", hello)
	for cursor, failures := "", 0; ; answer, err = p.call(http.MethodGet, updates+cursor, nil) {
		switch {
		case err == nil && answer.Cursor != "":
			p.pass(answer.Messages...)
			if cursor == "" {
				go func() { p.end(p.ask()) }()
			}
			cursor, failures = answer.Cursor, 0
		case cursor != "" && failures+1 < pollTries && (err != nil || answer.Code == "unavailable"):
			failures++
		case err != nil:
			return err
		default:
			return p.refused(answer)
		}
	}
}

// ask makes the requests one at a time, which keeps their order.
func (p *poller) ask() error {
	for {
		var request []byte
		select {
		case request = <-p.out:
		case <-p.life.Done():
			return nil
		}
		answer, err := p.call(http.MethodPost, "/requests", request)
		if err == nil && answer.Type == "ack" {
			err = p.awaitSeq(answer.Seq)
		}
		if err != nil {
			return err
		}
		// Those behind a request that may not be stored must not overtake it.
		if answer.Type == "error" && (answer.ID == "" || answer.Code == "unavailable") {
			return p.refused(answer)
		}
		p.pass(append(answer.Messages, answer.text)...)
	}
}

// awaitSeq holds an ack back until the state includes its change, as a socket does.
func (p *poller) awaitSeq(seq int64) error {
	for late := time.After(ackLimit); ; {
		p.mu.Lock()
		reached, moved := p.seq >= seq, p.moved
		p.mu.Unlock()
		if reached {
			return nil
		}
		select {
		case <-moved:
		case <-late:
			return errors.New("the state that follows an ack did not come")
		case <-p.life.Done():
			return context.Cause(p.life)
		}
	}
}

// refused passes an error on, and returns the close that a socket would then get.
func (p *poller) refused(answer polled) error {
	p.pass(answer.text)
	switch answer.status {
	case http.StatusForbidden, http.StatusNotFound, http.StatusGone, http.StatusLocked:
		return websocket.CloseError{Code: firstFinalClose, Reason: answer.Code}
	}
	return websocket.CloseError{Code: websocket.StatusTryAgainLater, Reason: answer.Code}
}

func (p *poller) pass(messages ...json.RawMessage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, message := range messages {
		var read polled
		_ = json.Unmarshal(message, &read) // It is for the reader to find fault with it.
		switch read.Type {
		case "welcome":
			p.token = read.Token
		case "snapshot", "patch":
			close(p.moved)
			p.seq, p.moved = read.Seq, make(chan struct{})
		}
		select {
		case p.in <- message:
		case <-p.life.Done():
		}
	}
}
