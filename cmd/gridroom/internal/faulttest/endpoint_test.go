//go:build linux

package faulttest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

// server is a node as its clients meet it, whether it is a process or simulated.
type server interface {
	address() (string, error)
	client() *http.Client
}

// endpoint is a server. Any goroutine may use it.
type endpoint struct {
	// url is nil while the node is down, so that nobody dials a port it has given up.
	url atomic.Pointer[string]
	web *http.Client
}

var errDown = errors.New("the node is down")

func servers[N server](nodes []N) (all []server) {
	for _, n := range nodes {
		all = append(all, n)
	}
	return all
}

func (e *endpoint) client() *http.Client { return e.web }

func (e *endpoint) address() (string, error) {
	if url := e.url.Load(); url != nil {
		return *url, nil
	}
	return "", errDown
}

// anyOf is a balancer with no sticky routing.
type anyOf []server

func (nodes anyOf) RoundTrip(request *http.Request) (*http.Response, error) {
	for _, i := range rand.Perm(len(nodes)) {
		if url, err := nodes[i].address(); err == nil {
			request = request.Clone(request.Context())
			request.URL.Host = strings.TrimPrefix(url, "http://")
			return nodes[i].client().Transport.RoundTrip(request)
		}
	}
	return nil, errDown
}

func (e *endpoint) call(ctx context.Context, method, path, body string) (status int, reply []byte, err error) {
	return call(ctx, e, method, path, "", body)
}

func call(ctx context.Context, to server, method, path, token, body string) (status int, reply []byte, err error) {
	url, err := to.address()
	if err != nil {
		return 0, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, testkit.Patience)
	defer cancel()
	status, text, err := rig.Call(ctx, to.client(), method, url+path, token, strings.NewReader(body))
	return status, []byte(text), err
}

func get(ctx context.Context, from server, path, token string, into any) error {
	status, reply, err := call(ctx, from, http.MethodGet, path, token, "")
	if err != nil {
		return err
	}
	if status != http.StatusOK {
		return fmt.Errorf("GET %s: %d %s", path, status, reply)
	}
	return json.Unmarshal(reply, into)
}
