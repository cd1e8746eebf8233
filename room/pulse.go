package room

import (
	"context"
	"encoding/json"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/store"
	"gridroom/room/internal/wire"
)

const (
	// pulseInterval bounds how long a lost notice leaves viewers behind.
	pulseInterval = 3 * time.Second
	// busyPulseInterval serves while votes come in or the store is away.
	busyPulseInterval = time.Second
	// A note lists every member, so the gap between notes grows with the crowd.
	// That keeps the work of a rush of joins linear.
	pulseGapPerMember = 100 * time.Microsecond
	minPulseGap       = 5 * time.Millisecond
	pointerLife       = 30 * time.Second
	noteFormat        = 1
)

// note is what one node tells the others about a room, beside its log.
type note struct {
	Format   int       `json:"v"`
	Visitors []visitor `json:"members,omitempty"`
	Pointer  pointer   `json:"pointer,omitzero"`
}

// pointer is a host's last word on where to look. The latest on any node counts.
type pointer struct {
	Cell *engine.Cell `json:"cell,omitempty"`
	At   int64        `json:"at"`
}

// pulses is a replica's trade of notes with the other nodes.
type pulses struct {
	lastAt time.Time
	// wanted and noteChanged both call for a pulse soon.
	wanted, noteChanged bool
	version             uint64
	versions            map[string]uint64
	notes               map[string]note
	pointer             pointer
	// shownPointer is the one in the frame.
	shownPointer pointer
}

func (r *replica) pulseDue() time.Time {
	wait := pulseInterval
	switch {
	case !r.frame.Writable:
		wait = busyPulseInterval
	case r.pulses.wanted || r.pulses.noteChanged:
		wait = min(minPulseGap+time.Duration(r.roster.count)*pulseGapPerMember, busyPulseInterval)
	case r.state.PollOpen():
		wait = busyPulseInterval
	}
	return r.pulses.lastAt.Add(wait)
}

// announcesFirst reports whether newcomers go into the note before they are
// welcomed, so that a host on any node can name them at once. That costs a note
// for each, which a larger crowd cannot afford, and a lone node rarely needs.
func (r *replica) announcesFirst() bool {
	const handful, lectureHall = 32, 500
	here := len(r.roster.local)
	return r.frame.Writable && (here <= handful || here <= lectureHall && len(r.pulses.notes) > 0)
}

// pulse trades notes, and catches up on whatever no notice told of.
func (r *replica) pulse(ctx context.Context) error {
	r.pulses.wanted = false
	defer func() { r.pulses.lastAt = time.Now() }()
	echo, err := r.tradeNotes(ctx)
	if err != nil {
		// A store that refuses writes can still be read.
		if ctx.Err() == nil {
			_ = r.confirm(ctx)
		}
		return err
	}
	if err := r.catchUp(ctx, echo.Head, nil); err != nil {
		return err
	}
	r.setWritable(true)
	return r.followBallots(ctx, echo.BallotVersion)
}

func (r *replica) tradeNotes(ctx context.Context) (store.Echo, error) {
	p := &r.pulses
	pulse := store.Pulse{Node: r.node.id, Known: p.versions}
	if p.noteChanged || p.version == 0 {
		own := note{Format: noteFormat, Pointer: p.pointer}
		for _, member := range r.roster.local {
			own.Visitors = append(own.Visitors, member.visitor())
		}
		p.version++
		p.noteChanged, pulse.Note = true, wire.JSON(own)
	}
	pulse.Version = p.version
	echo, err := r.node.store.Pulse(ctx, r.history.Code, pulse)
	if err != nil {
		return echo, err
	}
	p.noteChanged = echo.Forgotten
	r.readNotes(echo.Notes)
	return echo, nil
}

func (r *replica) readNotes(stored []store.Note) {
	p := &r.pulses
	changed := len(stored) != len(p.notes)
	versions, notes := map[string]uint64{}, map[string]note{}
	for _, other := range stored {
		read := p.notes[other.Node]
		if other.Data != nil {
			changed, read = true, note{}
			if json.Unmarshal(other.Data, &read) != nil || read.Format > noteFormat {
				read = note{}
			}
		}
		versions[other.Node], notes[other.Node] = other.Version, read
	}
	if !changed {
		return
	}
	p.versions, p.notes = versions, notes
	remote := map[string]visitor{}
	for _, note := range notes {
		if note.Pointer.At > p.pointer.At {
			p.pointer = note.Pointer
		}
		for _, visitor := range note.Visitors {
			if known, twice := remote[visitor.ID]; twice {
				if known.RenamedAt > visitor.RenamedAt {
					visitor.Person, visitor.RenamedAt = known.Person, known.RenamedAt
				}
				visitor.Projector = visitor.Projector && known.Projector
			}
			remote[visitor.ID] = visitor
			if member := r.roster.local[visitor.ID]; member != nil && visitor.RenamedAt > member.renamedAt {
				r.rename(visitor.Person, visitor.RenamedAt)
			}
		}
	}
	r.roster.setRemote(remote)
}

// withdrawNote spares the other nodes the wait for it to lapse.
func (r *replica) withdrawNote() {
	if r.pulses.version == 0 || r.ended == errEnded || !r.frame.Writable {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout/4)
	defer cancel()
	_, _ = r.node.store.Pulse(ctx, r.history.Code, store.Pulse{Node: r.node.id, Version: r.pulses.version, Leaving: true})
}

func (r *replica) pointAt(cell *engine.Cell) {
	now := time.Now()
	r.pulses.pointer = pointer{Cell: cell, At: max(now.UnixMilli(), r.pulses.pointer.At+1)}
	r.pulses.noteChanged = true
	r.showPointer(now)
}

func (r *replica) showPointer(now time.Time) {
	shown := r.pulses.pointer
	if shown.Cell == nil || now.Sub(time.UnixMilli(shown.At)) >= pointerLife ||
		shown.Cell.Row >= r.state.Game.Height() || shown.Cell.Col >= r.state.Game.Width() {
		shown = pointer{}
	}
	if shown != r.pulses.shownPointer {
		r.pulses.shownPointer, r.frame.Pointer = shown, wire.Encode(wire.Pointer{Cell: shown.Cell})
		r.feed.Publish(r.frame)
	}
}
