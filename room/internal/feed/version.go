package feed

import (
	"slices"
	"sync"
	"sync/atomic"

	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// maxEvents is how many events a patch carries.
const maxEvents = 16

// Version is a room at one moment, with the messages that bring viewers to it.
// Each is encoded once, however many need it. It points at no earlier Version,
// so a viewer who stalls keeps only one alive.
type Version struct {
	// Seq and ID are the head of the log.
	Seq   uint64
	ID    string
	State *model.State
	// At is when the last change was made, in Unix milliseconds.
	At int64

	// serial tells versions apart. No patch leads from before epoch, a serial.
	serial, epoch uint64
	events        []Event

	// latest is the message last asked for, which nearly everyone needs next. It
	// takes no lock, behind which a sweep's workers would pile up.
	latest   atomic.Pointer[routed]
	mu       sync.Mutex
	messages []*routed
	marks    map[view.Audience]uint64
}

type routed struct {
	route
	message *protocol.Message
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

// Next returns the version that follows v, which may be nil. With reset, its
// history may not be v's, and every viewer is sent a snapshot.
func (v *Version) Next(revision model.Revision, events []Event, reset bool) *Version {
	next := &Version{Seq: revision.Seq, ID: revision.ID, State: revision.State, At: revision.At, serial: 1}
	if v != nil {
		next.serial = v.serial + 1
	}
	next.epoch = next.serial
	if v != nil && !reset {
		next.epoch, next.events = v.epoch, withEvents(v.events, events[max(0, len(events)-maxEvents):])
	}
	return next
}

// withEvents returns the last maxEvents of both lists. Versions share the array,
// which is safe because only the latest adds to it, beyond what the others read.
func withEvents(earlier, added []Event) []Event {
	if len(earlier)+len(added) > cap(earlier) {
		earlier = append(make([]Event, 0, min(3*maxEvents, 2*(len(earlier)+len(added)))), earlier...)
	}
	all := append(earlier, added...) //nolint:gocritic // The caller keeps earlier, whose length does not change.
	return all[max(0, len(all)-maxEvents):]
}

// audience puts everyone in one audience when there is nothing to hide.
func (v *Version) audience(member string) view.Audience {
	if !v.State.Game.HasSecrets() {
		audience := view.AudienceOf(v.State, "")
		audience.Secrets = false
		return audience
	}
	return view.AudienceOf(v.State, member)
}

// message returns what takes a viewer from one version to v, or nil if they
// would see no difference.
func (v *Version) message(from *Version, was, now view.Audience) *protocol.Message {
	key := route{now: now}
	if from != nil && from.serial >= v.epoch {
		key.from, key.was = from.serial, was
	}
	if latest := v.latest.Load(); latest != nil && latest.route == key {
		return latest.message
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	i := slices.IndexFunc(v.messages, func(known *routed) bool { return known.route == key })
	if i < 0 {
		i, v.messages = len(v.messages), append(v.messages, &routed{key, v.encode(from, key)})
	}
	found := v.messages[i]
	v.latest.Store(found)
	return found.message
}

func (v *Version) encode(from *Version, key route) *protocol.Message {
	target := view.View{State: v.State, Audience: key.now}
	if key.from != 0 {
		diff := view.Diff(view.View{State: from.State, Audience: key.was}, target)
		if from.Seq < v.Seq {
			return wire.Encode(wire.Patch{From: from.Seq, Seq: v.Seq, Diff: diff, Events: v.eventsAfter(from.Seq, key.now)})
		}
		// A breakout room's view also changes with its class, and a patch needs a new number.
		if len(diff) == 0 {
			return nil
		}
	}
	return wire.Encode(wire.Snapshot{Seq: v.Seq, State: target.Whole()})
}

func (v *Version) eventsAfter(seq uint64, audience view.Audience) []view.Event {
	var shown []view.Event
	for _, event := range v.events {
		if event.Seq > seq {
			shown = append(shown, audience.Event(event.Event))
		}
	}
	return shown
}
