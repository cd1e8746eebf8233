// Package presence knows who is in a room, on this node and on others, and where
// its host is pointing. None of that is in the log. It does no I/O, and each
// value belongs to its room's goroutine.
package presence

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"gridroom/room/internal/model"
)

// absenceMemory is how long a departure's time is kept. No rule waits longer.
const absenceMemory = 10 * time.Minute

// Visitor is a member who is present.
type Visitor struct {
	model.Person
	// RenamedAt, in Unix milliseconds, settles which node has the later name.
	RenamedAt int64 `json:"renamed,omitempty"`
	// JoinedAt, in Unix milliseconds, is when they became a member, if their token says.
	JoinedAt int64 `json:"joined,omitempty"`
	// Projector is set when every connection asked for a spectator's view.
	Projector bool `json:"projector,omitempty"`
}

// Roster is who is connected to a room.
type Roster struct {
	local, remote map[string]Visitor
	// count is the size of their union.
	count int
	// changes counts all that happened to it, and localChanges what other nodes must hear of.
	changes, localChanges uint64

	// Anyone who is away has been missed since watchedFrom, unless leftAt is later.
	watchedFrom, prunedAt time.Time
	leftAt                map[string]time.Time
	arrivals              arrivals
	// longest spares each step a walk along the queue.
	longest longestAway
}

// longestAway is an answer from LongestAway, and what it was for.
type longestAway struct {
	first *model.Person
	count int
	since time.Time
}

// NewRoster returns an empty roster, from whose making absences are timed.
func NewRoster(now time.Time) *Roster {
	return &Roster{local: map[string]Visitor{}, leftAt: map[string]time.Time{}, watchedFrom: now, prunedAt: now}
}

// Count is the number of members present.
func (r *Roster) Count() int { return r.count }

// CountHere is the number of members present on this node.
func (r *Roster) CountHere() int { return len(r.local) }

// Here returns a member who is present on this node.
func (r *Roster) Here(member string) (Visitor, bool) {
	visitor, here := r.local[member]
	return visitor, here
}

// Elsewhere returns a member as other nodes describe them, if any does.
func (r *Roster) Elsewhere(member string) Visitor { return r.remote[member] }

// Find returns a member who is present on any node.
func (r *Roster) Find(member string) (model.Person, bool) {
	visitor, present := r.local[member]
	if !present {
		visitor, present = r.remote[member]
	}
	return visitor.Person, present
}

// Put adds a member on this node, or describes them anew.
func (r *Roster) Put(visitor Visitor, now time.Time) {
	if _, present := r.Find(visitor.ID); !present {
		r.count++
	}
	if was, here := r.local[visitor.ID]; here && !was.Projector && visitor.Projector {
		r.Miss(visitor.ID, now)
	}
	r.local[visitor.ID], r.longest = r.arrivals.note(visitor), longestAway{}
	r.changes, r.localChanges = r.changes+1, r.localChanges+1
}

// Drop takes a member off this node.
func (r *Roster) Drop(member string, now time.Time) {
	if attends(r.local, member) {
		r.Miss(member, now)
	}
	delete(r.local, member)
	if _, present := r.remote[member]; !present {
		r.count--
	}
	r.changes, r.localChanges = r.changes+1, r.localChanges+1
}

func (r *Roster) setRemote(remote map[string]Visitor, now time.Time) {
	for member := range r.remote {
		if attends(r.remote, member) && !attends(remote, member) {
			r.Miss(member, now)
		}
	}
	r.remote, r.count, r.changes = remote, len(r.local), r.changes+1
	r.longest = longestAway{}
	for member, visitor := range remote {
		remote[member] = r.arrivals.note(visitor)
		if _, here := r.local[member]; !here {
			r.count++
		}
	}
}

// Miss starts a member's absence again, as when they are given a place that they could lose.
func (r *Roster) Miss(member string, now time.Time) {
	if now.Sub(r.prunedAt) >= absenceMemory {
		r.prunedAt = now
		maps.DeleteFunc(r.leftAt, func(_ string, at time.Time) bool { return now.Sub(at) >= absenceMemory })
	}
	r.leftAt[member], r.longest = now, longestAway{}
}

// Pardon starts every absence again, because nobody can be blamed for an outage.
func (r *Roster) Pardon(now time.Time) {
	r.watchedFrom, r.longest = now, longestAway{}
	clear(r.leftAt)
}

func attends(visitors map[string]Visitor, member string) bool {
	visitor, present := visitors[member]
	return present && !visitor.Projector
}

// AwaySince says since when a member has been missed, unless they are present, and not only by a projector.
func (r *Roster) AwaySince(member string) (since time.Time, away bool) {
	if attends(r.local, member) || attends(r.remote, member) {
		return time.Time{}, false
	}
	if at, left := r.leftAt[member]; left {
		return at, true
	}
	return r.watchedFrom, true
}

// LongestAway is the earliest AwaySince among some people, unless all are present.
// The list must never change.
func (r *Roster) LongestAway(people []model.Person) (since time.Time, away bool) {
	if len(people) == 0 {
		return since, false
	}
	if r.longest.first != &people[0] || r.longest.count != len(people) {
		for _, person := range people {
			if missed, away := r.AwaySince(person.ID); away && (since.IsZero() || missed.Before(since)) {
				since = missed
			}
		}
		r.longest = longestAway{&people[0], len(people), since}
	}
	return r.longest.since, !r.longest.since.IsZero()
}

// JoinedAfter lists those known to have become members after a moment in Unix milliseconds.
func (r *Roster) JoinedAfter(moment int64) []string { return r.arrivals.after(moment) }

// JoinedAt is when someone became a member, or 0 if that is not known here.
func (r *Roster) JoinedAt(member string) int64 { return r.arrivals.at[member] }

// Visitors lists who is present, by id.
func (r *Roster) Visitors() []Visitor {
	visitors := make([]Visitor, 0, r.count)
	for member, here := range r.local {
		if elsewhere, twice := r.remote[member]; twice {
			here.Projector = here.Projector && elsewhere.Projector
		}
		visitors = append(visitors, here)
	}
	for member, visitor := range r.remote {
		if _, here := r.local[member]; !here {
			visitors = append(visitors, visitor)
		}
	}
	slices.SortFunc(visitors, func(a, b Visitor) int { return cmp.Compare(a.ID, b.ID) })
	return visitors
}

// Class lists who is present, by id, without the projectors.
func (r *Roster) Class() (class []model.Person) {
	for _, visitor := range r.Visitors() {
		if !visitor.Projector {
			class = append(class, visitor.Person)
		}
	}
	return class
}
