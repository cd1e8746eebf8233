// Package client talks to a gridroom server, for bots and tests. It makes,
// reads and deletes rooms over HTTP, and follows them over a WebSocket, or by
// long polling, reconnecting by itself.
package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"gridroom/room/protocol"
)

// maxMessage bounds what a server can make us hold. The largest board's
// snapshot is about 50 KiB.
const maxMessage = 4 << 20

// caller tells this program from the others at its address, so that it has its own turns.
var caller = rand.Text()

// Server is where a gridroom server is. Its methods are safe for concurrent use.
type Server struct {
	// URL is the home page's address, such as "http://localhost:8080".
	// It may hold the login that a proxy asks for.
	URL string
	// HTTPClient makes requests and dials sockets; nil means http.DefaultClient.
	HTTPClient *http.Client
	// Polling follows rooms by long polling, for a network that blocks WebSockets.
	Polling bool
}

// RoomSetup describes a room to create. Only Game is required.
type RoomSetup struct {
	// Game is "frogger", "maze", "survival" or one that the server's admin has installed.
	Game string `json:"game"`
	// Level is level text; without it the board is the game's default.
	Level    string         `json:"level,omitempty"`
	Options  map[string]any `json:"options,omitempty"`
	Settings map[string]any `json:"settings,omitempty"`
	// CreateKey is needed by a server that was started with one.
	CreateKey string `json:"create_key,omitempty"`
}

// Room is a room that was just created.
type Room struct {
	Code string `json:"code"`
	// URL is the room's page.
	URL string `json:"url"`
	// Token is the host's, who starts in the seat.
	Token string `json:"token"`
}

// Error is the server's refusal. Any other error is the network's or the caller's.
type Error struct {
	// Code is one of the protocol's error codes, such as "refused".
	Code string `json:"code"`
	// Message says why, for a person.
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// CreateRoom makes a room.
func (s Server) CreateRoom(ctx context.Context, setup RoomSetup) (Room, error) {
	var room Room
	err := s.call(ctx, http.MethodPost, "", "", setup, &room)
	return room, err
}

// ReadRoom fetches a room's state as the token's member sees it, or as a
// spectator does if the token is empty.
func (s Server) ReadRoom(ctx context.Context, code, token string) (State, error) {
	var reply message
	if err := s.call(ctx, http.MethodGet, "/"+url.PathEscape(code), token, nil, &reply); err != nil {
		return State{}, err
	}
	return decodeState(reply.Seq, reply.State)
}

// DeleteRoom ends a room and deletes all it stored. The token must be a host's.
func (s Server) DeleteRoom(ctx context.Context, code, token string) error {
	return s.call(ctx, http.MethodDelete, "/"+url.PathEscape(code), token, nil, nil)
}

func (s Server) roomsURL(path string) string {
	return strings.TrimRight(s.URL, "/") + "/api/rooms" + path
}

// send leaves it to the caller to close the response's body.
func (s Server) send(ctx context.Context, method, path, token string, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.roomsURL(path), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	request.Header.Set(protocol.CallerHeader, caller)
	if token != "" {
		request.Header.Set(protocol.TokenHeader, token)
	}
	return cmp.Or(s.HTTPClient, http.DefaultClient).Do(request)
}

func (s Server) call(ctx context.Context, method, path, token string, body, reply any) (err error) {
	var encoded []byte
	if body != nil {
		if encoded, err = json.Marshal(body); err != nil {
			return err
		}
	}
	response, err := s.send(ctx, method, path, token, encoded)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if err := decodeReply(response, reply); err != nil {
		return fmt.Errorf("%s %s: %w", method, response.Request.URL.Redacted(), err)
	}
	return nil
}

// strangerError explains an answer that something else gave in the server's place.
func strangerError(response *http.Response) error {
	if response.StatusCode == http.StatusUnauthorized {
		return errors.New("a proxy asks for a password: give it in the address, as in https://NAME:PASSWORD@school.example")
	}
	return fmt.Errorf("the answer, %s, is not from a gridroom server", response.Status)
}

func decodeReply(response *http.Response, reply any) error {
	decoder := json.NewDecoder(io.LimitReader(response.Body, maxMessage))
	if response.StatusCode >= http.StatusMultipleChoices {
		var refusal Error
		if decoder.Decode(&refusal) == nil && refusal.Code != "" {
			return &refusal
		}
		return strangerError(response)
	}
	if reply == nil {
		return nil
	}
	if err := decoder.Decode(reply); err != nil {
		return fmt.Errorf("the answer is not from a gridroom server: %w", err)
	}
	return nil
}
