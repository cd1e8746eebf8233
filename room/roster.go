package room

import (
	"cmp"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

const (
	shownMembers = 50
	// presenceGap is a little over a second, so that it is still one on arrival.
	presenceGap = 1050 * time.Millisecond
)

// roster is who is connected to a room, here and on other nodes.
type roster struct {
	local  map[string]*member
	remote map[string]visitor
	// count is the size of their union.
	count int

	// stale is set when presence may have changed since shownAt.
	stale   bool
	shownAt time.Time

	// queuePlaces indexes the queue, from 1. It is nil when out of date.
	queuePlaces map[string]int

	// watched is the seat's holder, away since awaySince if that is set. The seat
	// passes on at seatDue, if that is.
	watched            string
	awaySince, seatDue time.Time
}

// member is someone with a connection to this node.
type member struct {
	model.Person
	// renamedAt, in Unix milliseconds, settles which node has the later name.
	renamedAt int64
	sessions  []*Session
	// limiter is nil without a rate limit. The sessions' goroutines share it.
	limiter *rate.Limiter
	you     wire.You
}

// visitor is a member as one node describes them to the others.
type visitor struct {
	model.Person
	RenamedAt int64 `json:"renamed,omitempty"`
	// Projector is set when every connection asked for a spectator's view.
	Projector bool `json:"projector,omitempty"`
}

func newRoster() roster { return roster{local: map[string]*member{}} }

func (m *member) visitor() visitor {
	takesPart := slices.ContainsFunc(m.sessions, func(s *Session) bool { return s.viewsAs != "" })
	return visitor{Person: m.Person, RenamedAt: m.renamedAt, Projector: !takesPart}
}

func (o *roster) find(id string) (model.Person, bool) {
	if member := o.local[id]; member != nil {
		return member.Person, true
	}
	visitor, present := o.remote[id]
	return visitor.Person, present
}

func (o *roster) add(member *member) {
	if _, present := o.find(member.ID); !present {
		o.count++
	}
	o.local[member.ID] = member
}

func (o *roster) drop(id string) {
	delete(o.local, id)
	if _, present := o.find(id); !present {
		o.count--
	}
}

func (o *roster) setRemote(remote map[string]visitor) {
	o.remote, o.count, o.stale = remote, len(o.local), true
	for id := range remote {
		if o.local[id] == nil {
			o.count++
		}
	}
}

// visitors lists who is present, by id.
func (o *roster) visitors() []visitor {
	visitors := make([]visitor, 0, o.count)
	for id, member := range o.local {
		here := member.visitor()
		if elsewhere, twice := o.remote[id]; twice {
			here.Projector = here.Projector && elsewhere.Projector
		}
		visitors = append(visitors, here)
	}
	for id, visitor := range o.remote {
		if o.local[id] == nil {
			visitors = append(visitors, visitor)
		}
	}
	slices.SortFunc(visitors, func(a, b visitor) int { return cmp.Compare(a.ID, b.ID) })
	return visitors
}

func (r *replica) presenceDue() time.Time {
	if !r.roster.stale {
		return time.Time{}
	}
	return later(r.roster.shownAt.Add(presenceGap), r.tickedAt)
}

func (r *replica) showPresence(now time.Time) {
	if !passed(r.presenceDue(), now) {
		return
	}
	r.roster.stale, r.roster.shownAt = false, now
	presence := wire.Presence{Count: r.roster.count, Members: []view.Doc{}}
	audience := view.AudienceOf(r.state, "")
	for _, visitor := range r.roster.visitors() {
		if visitor.Projector {
			presence.Projectors++
		}
		if len(presence.Members) < shownMembers {
			shown := audience.Person(visitor.Person)
			if visitor.Projector {
				shown["projector"] = true
			}
			presence.Members = append(presence.Members, shown)
		}
	}
	if r.state.PollOpen() {
		presence.Votes = new(r.countVotes())
	}
	if holder := r.state.Seat.ID; holder != "" {
		_, present := r.roster.find(holder)
		presence.SeatAway = !present
	}
	r.frame.Presence = wire.Encode(presence)
	r.frame.Round++
	r.feed.Publish(r.frame)
}
