//go:build linux

package faulttest

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"gridroom/cmd/gridroom/internal/faulttest/check"
)

// room is a watched room on nodes that are processes.
type room struct {
	*watch
	nodes []*node
}

const emptyRiver = `{"game": "frogger"}`

// openRoom makes a Frogger room, in which the host has the seat.
func openRoom(t testing.TB, nodes ...*node) *room {
	t.Helper()
	return openRoomWith(t, emptyRiver, nodes...)
}

func openRoomWith(t testing.TB, body string, nodes ...*node) *room {
	t.Helper()
	return &room{createRoom(t, body, servers(nodes)), nodes}
}

// verify ends a test: it lets the viewers catch up, kills every node, and fails
// unless what the store then holds bears out all that the clients saw.
func (r *room) verify() (*check.Record, check.Report) {
	r.t.Helper()
	record := r.finalRecord()
	for _, n := range r.nodes {
		n.kill()
	}
	r.retry("reading the log", func() error { return r.readLog(record) })
	return record, judge(r.t, record)
}

// readLog takes the entries from a backup, which copies them as they are stored.
func (r *room) readLog(record *check.Record) error {
	var said bytes.Buffer
	command := r.nodes[0].prepare("backup", "-")
	command.Stderr = &said
	backup, failure := command.Output()
	logs, err := logsIn(backup)
	log, found := logs[r.code]
	if record.Log = log; !found {
		return errors.Join(fmt.Errorf("the backup lacks the room: %s", &said), failure, err)
	}
	return nil
}
