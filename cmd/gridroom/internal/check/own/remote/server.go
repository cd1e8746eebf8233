package remote

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/hub/client"
	"gridroom/room/protocol"
)

const (
	// maxReply bounds what a server can make us hold.
	maxReply = 128 << 20
	// patience is how long a request is sent again while the server says that it is busy.
	patience = 5 * time.Minute
)

// Server is one game on a gridroom server. It is safe for concurrent use.
type Server struct {
	home *url.URL
	game string
	http *http.Client
	// caller tells this check from the others behind the same address, so that each has its own turns.
	caller string
}

// NewServer takes the address of a server's home page.
func NewServer(address, game string) (*Server, error) {
	home, err := url.Parse(strings.TrimSpace(address))
	if err != nil || home.Scheme != "http" && home.Scheme != "https" || home.Host == "" {
		return nil, errors.New("--server must be the address of the server's home page, such as https://school.example/games/")
	}
	home.RawQuery, home.Fragment = "", ""
	// A redirect would turn the request into a GET, and hide the cause.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Server{home, strings.ToLower(game), &http.Client{Timeout: 80 * time.Second, CheckRedirect: stay}, rand.Text()}, nil
}

// Book fetches the games of a check.
func (s *Server) Book(ctx context.Context, order book.Order) (*book.Book, error) {
	var b book.Book
	if err := s.call(ctx, "check", order, &b); err != nil {
		return nil, err
	}
	if b.Spec == nil || slices.ContainsFunc(b.Games, isBlank) {
		return nil, s.notGridroom("")
	}
	return &b, nil
}

func isBlank(game reference.Game) bool { return game.Printed == nil && game.Fault == "" }

// Play is a reference.Player.
func (s *Server) Play(ctx context.Context, in reference.Input) (game reference.Game, err error) {
	if err = s.call(ctx, "play", in, &game); err == nil && isBlank(game) {
		err = s.notGridroom("")
	}
	return game, err
}

func (s *Server) notGridroom(status string) error {
	return fmt.Errorf("%s does not answer as a gridroom server that checks programs would%s; give --server the address of its home page",
		s.home.Redacted(), status)
}

var errBusy = errors.New("busy")

func (s *Server) call(ctx context.Context, route string, request, reply any) error {
	body, _ := json.Marshal(request) // It is plain data.
	for began := time.Now(); ; {
		err := s.try(ctx, route, body, reply)
		if !errors.Is(err, errBusy) {
			return err
		}
		if time.Since(began) > patience {
			return fmt.Errorf("the server %s is too busy; try again later", s.home.Redacted())
		}
		select {
		case <-time.After(time.Second + mathrand.N(2*time.Second)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Server) try(ctx context.Context, route string, body []byte, reply any) error {
	address := s.home.JoinPath("api/games", url.PathEscape(s.game), route).String()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(protocol.CallerHeader, s.caller)
	response, err := s.http.Do(request)
	if err != nil {
		return fmt.Errorf("cannot reach the server %s: %w", s.home.Redacted(), errors.Unwrap(err))
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	var refusal client.Error
	switch status := response.StatusCode; {
	case err != nil:
		return fmt.Errorf("the answer from %s was cut off: %w", s.home.Redacted(), err)
	case status == http.StatusOK && json.Unmarshal(text, reply) == nil:
		return nil
	case status >= http.StatusMultipleChoices && status < http.StatusBadRequest:
		moved, _, _ := strings.Cut(response.Header.Get("Location"), "api/games")
		return fmt.Errorf("%s has moved to %.200q; give --server the address that a browser ends up at", s.home.Redacted(), moved)
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%s asks for a password; give it to --server, as in https://NAME:PASSWORD@school.example", s.home.Redacted())
	case status == http.StatusGatewayTimeout:
		return errBusy // A proxy has given up, and the server goes on making the games.
	case json.Unmarshal(text, &refusal) != nil || refusal.Code == "":
		return s.notGridroom(" (" + http.StatusText(status) + ")")
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		return errBusy
	case status == http.StatusNotFound && !strings.Contains(refusal.Message, "no game"):
		return s.notGridroom("")
	}
	return errors.New(refusal.Message)
}
