package feed

import (
	"slices"
	"sync"
	"sync/atomic"

	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// maxEvents is how many events a patch carries.
const maxEvents = 16

// Position is a room at one moment, with the messages that bring viewers to it.
// Each is encoded once, however many need it. It points at no earlier Position,
// so a viewer who stalls keeps only one alive.
type Position struct {
	Seq   uint64
	State *model.State
	// At is when the last change was made, in Unix milliseconds.
	At int64

	// serial tells positions apart. No patch leads from before epoch, a serial.
	serial, epoch uint64
	events        []Event

	// latest is the message last asked for, which nearly everyone needs next. It
	// takes no lock, behind which a sweep's workers would pile up.
	latest   atomic.Pointer[routed]
	mu       sync.Mutex
	messages map[route]*routed
}

type routed struct {
	route
	message []byte
}

// Event is an event and the change it belongs to.
type Event struct {
	Seq uint64
	model.Event
}

// route is what two viewers must share to be sent the same bytes.
type route struct {
	// from is a serial, or 0 for a snapshot.
	from     uint64
	was, now view.Audience
}

// Next returns the position that follows p, which may be nil. With reset, its
// history may not be p's, and every viewer is sent a snapshot.
func (p *Position) Next(point model.Point, events []Event, reset bool) *Position {
	next := &Position{Seq: point.Seq, State: point.State, At: point.At, serial: 1}
	if p != nil {
		next.serial = p.serial + 1
	}
	next.epoch = next.serial
	if p != nil && !reset {
		next.epoch, events = p.epoch, slices.Concat(p.events, events[max(0, len(events)-maxEvents):])
		next.events = events[max(0, len(events)-maxEvents):]
	}
	return next
}

// audience puts everyone in one audience when there is nothing to hide.
func (p *Position) audience(member string) view.Audience {
	if !p.State.Game.HasSecrets() {
		audience := view.AudienceOf(p.State, "")
		audience.Secrets = false
		return audience
	}
	return view.AudienceOf(p.State, member)
}

// message returns what takes a viewer from one position to p, or nil if they
// would see no difference.
func (p *Position) message(from *Position, was, now view.Audience) []byte {
	key := route{now: now}
	if from != nil && from.serial >= p.epoch {
		key.from, key.was = from.serial, was
	}
	if latest := p.latest.Load(); latest != nil && latest.route == key {
		return latest.message
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	found := p.messages[key]
	if found == nil {
		found = &routed{key, p.encode(from, key)}
		if p.messages == nil {
			p.messages = map[route]*routed{}
		}
		p.messages[key] = found
	}
	p.latest.Store(found)
	return found.message
}

func (p *Position) encode(from *Position, key route) []byte {
	target := view.View{State: p.State, Audience: key.now}
	if key.from != 0 {
		diff := view.Diff(view.View{State: from.State, Audience: key.was}, target)
		if from.Seq < p.Seq {
			return wire.Encode(wire.Patch{From: from.Seq, Seq: p.Seq, Diff: diff, Events: p.eventsAfter(from.Seq, key.now)})
		}
		// A breakout room's view also changes with its class, and a patch needs a new number.
		if len(diff) == 0 {
			return nil
		}
	}
	return wire.Encode(wire.Snapshot{Seq: p.Seq, State: target.Whole()})
}

func (p *Position) eventsAfter(seq uint64, audience view.Audience) []view.Event {
	var shown []view.Event
	for _, event := range p.events {
		if event.Seq > seq {
			shown = append(shown, audience.Event(event.Event))
		}
	}
	return shown
}

// Continues reports whether p's history is that of the position before it.
func (p *Position) Continues() bool { return p.epoch != p.serial }
