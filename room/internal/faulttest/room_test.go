//go:build linux

package faulttest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"gridroom/room/internal/faulttest/check"
)

// room is a room on some nodes, and the record of what its clients saw.
type room struct {
	t          testing.TB
	nodes      []*node
	code, path string
	hostToken  string
	failovers  []check.Failover
	mu         sync.Mutex
	sockets    []*socket
	reads      []check.Read
}

const emptyRiver = `{"game": "frogger"}`

// openRoom makes a Frogger room, in which the host has the seat.
func openRoom(t testing.TB, nodes ...*node) *room {
	t.Helper()
	return openRoomWith(t, emptyRiver, nodes...)
}

func openRoomWith(t testing.TB, body string, nodes ...*node) *room {
	t.Helper()
	var created struct{ Code, Token string }
	waitFor(t, "a room to be made", func() bool {
		status, reply, err := nodes[0].call(t.Context(), http.MethodPost, "/api/rooms", body)
		if err != nil || status != http.StatusCreated && status != http.StatusServiceUnavailable {
			t.Fatalf("making a room: %d %s (%v)", status, reply, err)
		}
		must(t, json.Unmarshal(reply, &created))
		return status == http.StatusCreated
	})
	r := watchRoom(t, created.Code, nodes)
	r.hostToken = created.Token
	return r
}

func watchRoom(t testing.TB, code string, nodes []*node) *room {
	r := &room{t: t, nodes: nodes, code: code, path: "/api/rooms/" + code}
	t.Cleanup(func() {
		for _, s := range r.allSockets() {
			s.cut()
			<-s.ended
		}
	})
	return r
}

func (r *room) host(n *node) *socket {
	r.t.Helper()
	return r.join(n, "host", r.hostToken)
}

func (r *room) allSockets() []*socket {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.sockets)
}

// read gets the room from a node, and records the answer.
func (r *room) read(ctx context.Context, n *node) (check.Read, error) {
	read := check.Read{Asked: time.Now()}
	if err := n.get(ctx, r.path, &read); err != nil {
		return read, err
	}
	read.Answered = time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reads = append(r.reads, read)
	return read, nil
}

// clientRecord is the half of a record that the clients have.
func (r *room) clientRecord() *check.Record {
	record := &check.Record{Failovers: r.failovers}
	for _, s := range r.allSockets() {
		record.Connections = append(record.Connections, s.recorded())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	record.Reads = slices.Clone(r.reads)
	return record
}

// verify ends a test: it lets the viewers catch up, kills every node, and fails
// unless what the store then holds bears out all that the clients saw.
func (r *room) verify() (*check.Record, check.Report) {
	r.t.Helper()
	var head uint64
	for _, n := range r.nodes {
		r.retry("reading the room", func() error {
			read, err := r.read(r.t.Context(), n)
			head = read.Seq
			return err
		})
	}
	if !eventually(func() bool {
		return !slices.ContainsFunc(r.allSockets(), func(s *socket) bool {
			now := s.look()
			return now.closed == nil && (now.seq != head || now.state == nil || now.paused)
		})
	}) {
		r.t.Error("not every viewer caught up and was told that the room is writable")
	}
	record := r.clientRecord()
	r.retry("reading the history", func() error { return r.readHistory(record) })
	for _, n := range r.nodes {
		n.kill()
	}
	r.retry("reading the log", func() error { return r.readLog(record) })

	report := check.Check(record)
	for _, violation := range report.Violations[:min(len(report.Violations), 10)] {
		r.t.Error(violation)
	}
	return record, report
}

func (r *room) retry(what string, try func() error) {
	r.t.Helper()
	var err error
	if !eventually(func() bool { err = try(); return err == nil }) {
		r.t.Errorf("%s: %v", what, err)
	}
}

func (r *room) readHistory(record *check.Record) error {
	record.Patches = nil
	for {
		var page struct {
			State       check.State
			Patches     []check.Message
			First, Head int
		}
		after := len(record.Patches)
		if err := r.nodes[0].get(r.t.Context(), fmt.Sprintf("%s/history?after=%d&limit=1000", r.path, after), &page); err != nil {
			return err
		}
		if page.First != 0 {
			return errors.New("it has been trimmed")
		}
		if after == 0 {
			record.Start = page.State
		}
		if record.Patches = append(record.Patches, page.Patches...); len(record.Patches) >= page.Head {
			return nil
		}
	}
}

// readLog takes the entries from a backup, which copies them as they are stored.
func (r *room) readLog(record *check.Record) error {
	var said bytes.Buffer
	command := r.nodes[0].prepare("backup", "-")
	command.Stderr = &said
	backup, failure := command.Output()
	for lines := json.NewDecoder(bytes.NewReader(backup)); ; {
		var line struct {
			Room struct {
				Code    string
				Entries []struct {
					Seq  uint64
					ID   string
					Data []byte
				}
			}
		}
		if err := lines.Decode(&line); errors.Is(err, io.EOF) {
			return errors.Join(fmt.Errorf("the backup lacks the room: %s", &said), failure)
		} else if err != nil {
			return err
		}
		if line.Room.Code != r.code {
			continue
		}
		record.Log = make([]check.Entry, len(line.Room.Entries))
		for i, stored := range line.Room.Entries {
			record.Log[i] = check.Entry{Seq: stored.Seq, ID: stored.ID}
			if err := json.Unmarshal(stored.Data, &record.Log[i]); err != nil {
				return err
			}
		}
		return nil
	}
}
