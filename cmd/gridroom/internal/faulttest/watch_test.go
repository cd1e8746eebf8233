//go:build linux

package faulttest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/room/testkit"
)

// watch is the record of what one room's clients saw.
type watch struct {
	t          testing.TB
	servers    []server
	code, path string
	hostToken  string
	failovers  []check.Failover

	mu        sync.Mutex
	readToken string
	sockets   []*socket
	reads     []check.Read
	// groups has the rooms of its breakouts, by code.
	groups map[string]*watch
}

func createRoom(t testing.TB, body string, servers []server) *watch {
	t.Helper()
	var created struct{ Code, Token string }
	testkit.WaitFor(t, "a room to be made", func() bool {
		status, reply, err := call(t.Context(), servers[0], http.MethodPost, "/api/rooms", "", body)
		if err != nil || status != http.StatusCreated && status != http.StatusServiceUnavailable {
			t.Fatalf("making a room: %d %s (%v)", status, reply, err)
		}
		testkit.Must(t, json.Unmarshal(reply, &created))
		return status == http.StatusCreated
	})
	return watchRoom(t, created.Code, created.Token, servers)
}

func watchRoom(t testing.TB, code, token string, servers []server) *watch {
	r := &watch{
		t: t, servers: servers, code: code, path: "/api/rooms/" + code, hostToken: token, readToken: token, groups: map[string]*watch{},
	}
	t.Cleanup(func() {
		for _, s := range r.allSockets() {
			s.cut()
			<-s.ended
		}
	})
	return r
}

// group returns the watch on a breakout's room.
func (r *watch) group(code string) *watch {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.groups[code] == nil {
		r.groups[code] = watchRoom(r.t, code, r.hostToken, r.servers)
	}
	return r.groups[code]
}

// letRead names the token to read a group's room with, since homework is closed to hosts.
func (r *watch) letRead(token string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.readToken = token
}

func (r *watch) host(n server) *socket {
	r.t.Helper()
	return r.join(n, "host", r.hostToken)
}

func (r *watch) allSockets() []*socket {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.sockets)
}

// read gets the room from a node, and records the answer.
func (r *watch) read(ctx context.Context, n server) (check.Read, error) {
	read := check.Read{Asked: time.Now()}
	if err := get(ctx, n, r.path, r.readToken, &read); err != nil {
		return read, err
	}
	read.Answered = time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reads = append(r.reads, read)
	return read, nil
}

// clientRecord is the half of a record that the clients have.
func (r *watch) clientRecord() *check.Record {
	record := &check.Record{Code: r.code, Failovers: r.failovers}
	for _, s := range r.allSockets() {
		record.Connections = append(record.Connections, s.recorded())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	record.Reads = slices.Clone(r.reads)
	return record
}

// finalRecord lets the viewers of a room at rest catch up, and returns all of its record but the log.
func (r *watch) finalRecord() *check.Record {
	r.t.Helper()
	var head uint64
	for _, n := range r.servers {
		r.retry("reading the room", func() error {
			read, err := r.read(r.t.Context(), n)
			head = read.Seq
			return err
		})
	}
	if !testkit.Eventually(func() bool {
		return !slices.ContainsFunc(r.allSockets(), func(s *socket) bool {
			now := s.look()
			return now.closed == nil && (now.seq != head || now.state == nil || now.paused)
		})
	}) {
		r.t.Errorf("not every viewer of %s caught up and was told that the room is writable", r.code)
	}
	record := r.clientRecord()
	r.retry("reading the history", func() error { return r.readHistory(record) })
	return record
}

func judge(t testing.TB, record *check.Record) check.Report {
	t.Helper()
	return judgeBy(t, record, check.Check)
}

func judgeBy(t testing.TB, record *check.Record, rules func(*check.Record) check.Report) check.Report {
	t.Helper()
	report := rules(record)
	// A few of each rule say more than many of one.
	shown := map[check.Rule]int{}
	for _, violation := range report.Violations {
		if shown[violation.Rule]++; shown[violation.Rule] <= 3 {
			t.Error(violation)
		}
	}
	if len(report.Violations) > 0 {
		whole, _ := json.Marshal(record) // It came from JSON.
		testkit.Must(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "record.json"), whole, 0o600))
	}
	return report
}

func (r *watch) retry(what string, try func() error) {
	r.t.Helper()
	var err error
	if !testkit.Eventually(func() bool { err = try(); return err == nil }) {
		r.t.Errorf("%s: %v", what, err)
	}
}

func (r *watch) readHistory(record *check.Record) error {
	record.Patches = nil
	for {
		var page struct {
			State       check.State
			Patches     []check.Message
			First, Head int
		}
		after := len(record.Patches)
		path := fmt.Sprintf("%s/history?after=%d&limit=1000", r.path, after)
		if err := get(r.t.Context(), r.servers[0], path, r.readToken, &page); err != nil {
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

// logsIn returns the entries of each room in a backup, by code. It reads on past a damaged room.
func logsIn(backup []byte) (logs map[string][]check.Entry, damage error) {
	logs = map[string][]check.Entry{}
rooms:
	for lines := json.NewDecoder(bytes.NewReader(backup)); lines.More(); {
		var line struct {
			Room *struct {
				Code    string
				Entries []struct {
					Seq  uint64
					ID   string
					Data []byte
				}
			}
		}
		if err := lines.Decode(&line); err != nil {
			return logs, err
		} else if line.Room == nil {
			continue
		}
		log := make([]check.Entry, len(line.Room.Entries))
		for i, stored := range line.Room.Entries {
			log[i] = check.Entry{Seq: stored.Seq, ID: stored.ID}
			if err := json.Unmarshal(stored.Data, &log[i]); err != nil {
				damage = errors.Join(damage, fmt.Errorf("room %s: %w", line.Room.Code, err))
				continue rooms
			}
		}
		logs[line.Room.Code] = log
	}
	return logs, damage
}
