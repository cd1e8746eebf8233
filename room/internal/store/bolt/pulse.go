package bolt

import (
	"bytes"
	"context"
	"maps"
	"sync"
	"time"

	"gridroom/room/internal/store"
)

func (s *fileStore) Pulse(ctx context.Context, code string, pulse store.Pulse) (store.Echo, error) {
	if err := s.Ping(ctx); err != nil {
		return store.Echo{}, err
	}
	echo, err := viewRoom(ctx, s, code, func(r *room) (store.Echo, error) {
		return store.Echo{Head: r.head(), BallotVersion: r.BallotVersion}, nil
	})
	if err != nil {
		return echo, err
	}
	s.visits.record(code, s.nextExpiry())
	if s.notes.trade(code, pulse, &echo) {
		s.followers.Notify(code, store.Notice{Node: pulse.Node})
	}
	return echo, nil
}

// notes holds the nodes' notes, which never reach the disk.
type notes struct {
	mu sync.Mutex
	// byCode maps codes, then nodes, to notes.
	byCode map[string]map[string]heldNote
}

type heldNote struct {
	store.Note
	lapses time.Time
}

// trade takes the pulse's note, fills in the echo's, and reports a change.
func (n *notes) trade(code string, pulse store.Pulse, echo *store.Echo) (changed bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.byCode == nil {
		n.byCode = map[string]map[string]heldNote{}
	}
	if n.byCode[code] == nil {
		n.byCode[code] = map[string]heldNote{}
	}
	held, now := n.byCode[code], time.Now()
	dropLapsed(held, now)

	own, found := held[pulse.Node]
	current := found && own.Version == pulse.Version
	switch {
	case pulse.Leaving:
		delete(held, pulse.Node)
		changed = found
	case pulse.Note != nil:
		note := store.Note{Node: pulse.Node, Version: pulse.Version, Data: bytes.Clone(pulse.Note)}
		held[pulse.Node] = heldNote{note, now.Add(store.NoteLife)}
		changed = !current
	case current:
		held[pulse.Node] = heldNote{own.Note, now.Add(store.NoteLife)}
	default:
		echo.Forgotten = true
	}
	for node, other := range held {
		if node == pulse.Node {
			continue
		}
		if pulse.Known[node] == other.Version {
			other.Data = nil
		}
		echo.Notes = append(echo.Notes, other.Note)
	}
	return changed
}

func dropLapsed(held map[string]heldNote, now time.Time) {
	maps.DeleteFunc(held, func(_ string, note heldNote) bool { return !now.Before(note.lapses) })
}

// sweep frees the notes of rooms that get no more pulses.
func (n *notes) sweep() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for code, held := range n.byCode {
		if dropLapsed(held, time.Now()); len(held) == 0 {
			delete(n.byCode, code)
		}
	}
}

func (n *notes) drop(code string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.byCode, code)
}
