// Package rehearsal plays a class against a server, in a room of its own, and
// says whether the server coped. Every step has a time limit.
package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"gridroom/hub/client"
)

const (
	// A room holds 10,000, and one of them is the teacher.
	maxViewers  = 9999
	maxDuration = 10 * time.Minute
	// maxUpdates bounds our own memory, since each move's arrival at each viewer is kept.
	maxUpdates = 3_000_000
	// callLimit bounds each thing that the teacher does.
	callLimit = 20 * time.Second
)

// level is open ground, where the player can pace for ever.
const level = ".....\n..P..\n.....\n.....\n....E\n"

// Plan says what to rehearse.
type Plan struct {
	// URL is the server's home page, or a link to one of its rooms.
	URL       string
	CreateKey string
	Viewers   int
	// Polling has everyone use long polling in place of a WebSocket.
	Polling bool
	// Duration is how long the teacher plays for.
	Duration time.Duration
	// Progress gets a line for each step. With Animate it gets a moving bar too.
	Progress io.Writer
	Animate  bool
}

// Run rehearses, and deletes its room however it ends. There is a report if the
// lesson reached its end, and there may be one beside an error.
func Run(ctx context.Context, plan Plan) (report *Report, err error) {
	home, err := plan.check()
	if err != nil {
		return nil, err
	}
	// Each viewer keeps their connections between polls, as a browser does.
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, 2*(plan.Viewers+1)
	server := client.Server{URL: home.String(), Polling: plan.Polling, HTTPClient: &http.Client{Transport: transport, CheckRedirect: refuseRedirect}}
	defer server.HTTPClient.CloseIdleConnections()

	room, err := create(ctx, server, plan.CreateKey)
	if err != nil {
		return nil, fmt.Errorf("cannot make a room on %s: %w", home.Redacted(), err)
	}
	fmt.Fprintf(plan.Progress, "Rehearsing with %s. Watch at %s\n", count(plan.Viewers, "viewer"), printable(room.URL))
	l := &lesson{plan: plan, server: server, room: room}
	report, err = l.teach(ctx)
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}

	tidying, cancel := context.WithTimeout(context.WithoutCancel(ctx), callLimit)
	defer cancel()
	if failure := server.DeleteRoom(tidying, room.Code, room.Token); failure != nil {
		return report, errors.Join(err, fmt.Errorf("the room is still there (%s): an admin can remove it with `gridroom rooms delete %s`",
			cause(failure), printable(room.Code)))
	}
	fmt.Fprintln(plan.Progress, "Deleted the room.")
	return report, err
}

var roomPage = regexp.MustCompile(`/r/[^/]+(/projector|/replay)?/?$`)

// check returns the server's home page.
func (p Plan) check() (*url.URL, error) {
	home, err := url.Parse(p.URL)
	switch {
	case err != nil || home.Scheme != "http" && home.Scheme != "https" || home.Hostname() == "":
		return nil, errors.New("the URL must be your server's home page, starting with http:// or https://")
	case p.Viewers < 1 || p.Viewers > maxViewers:
		return nil, fmt.Errorf("--viewers must be from 1 to %d", maxViewers)
	case p.Duration < movePause || p.Duration > maxDuration:
		return nil, fmt.Errorf("--duration must be from %v to %.0fm", movePause, maxDuration.Minutes())
	case int(p.Duration/movePause)*p.Viewers > maxUpdates:
		return nil, fmt.Errorf("with %d viewers, --duration may be %v at most", p.Viewers, (time.Duration(maxUpdates/p.Viewers) * movePause).Truncate(time.Second))
	}
	// A host link's fragment is a token, which must not be printed.
	return &url.URL{Scheme: home.Scheme, User: home.User, Host: home.Host, Path: roomPage.ReplaceAllString(home.Path, "")}, nil
}

// refuseRedirect keeps the crowd and the create key on the server that was named.
func refuseRedirect(next *http.Request, _ []*http.Request) error {
	return fmt.Errorf("it redirects to %s://%s, so give that address if it is yours", next.URL.Scheme, next.URL.Host)
}

// create outlasts an interruption, or it could leave a room that nobody knows of.
func create(ctx context.Context, server client.Server, key string) (client.Room, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callLimit)
	defer cancel()
	room, err := server.CreateRoom(ctx, client.RoomSetup{
		Game: "survival", Level: level, CreateKey: key,
		Options:  map[string]any{"mines": "visible"},
		Settings: map[string]any{"title": "Rehearsal", "names": "generated", "editing": "invite"},
	})
	refusal, refused := errors.AsType[*client.Error](err)
	switch {
	case err == nil:
		return room, nil
	case refused && refusal.Code == "forbidden" && key == "":
		return room, errors.New("it needs its create key: give it with --create-key or GRIDROOM_CREATE_KEY")
	case refused && refusal.Code == "not_found":
		return room, errors.New("that is not the server's home page")
	}
	return room, errors.New(cause(err))
}
