package presence

import (
	"strings"
	"time"

	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

const (
	shownMembers = 50
	// shownLater is as many as a page offers the seat to.
	shownLater = 5
	// announceGap is a little over a second, so that it is still one on arrival.
	announceGap = 1050 * time.Millisecond
)

// Announcer paces a room's presence messages.
type Announcer struct {
	at   time.Time
	last basis
	// counted spares each step a walk along the queue.
	counted countedQueue
	away    int
	later   [shownLater]model.Person
}

// countedQueue is the queue and the roster for which the absent were last counted.
type countedQueue struct {
	first         *model.Person
	length        int
	rosterChanges uint64
}

// basis is all that a presence message is made from.
type basis struct {
	rosterChanges uint64
	seat, names   string
	poll          *model.Poll
	votes         int
	queueAway     string
	awayInQueue   int
	queueLater    [shownLater]model.Person
	hostsAway     bool
}

// Announce returns a presence message if one is due. Otherwise it returns when
// one will be, or zero if nothing has changed.
func (a *Announcer) Announce(state *model.State, roster *Roster, votes int, now time.Time) (message *protocol.Message, due time.Time) {
	queueAway, hostsAway := absences(state, roster)
	a.walkQueue(state.Queue, roster)
	current := basis{
		rosterChanges: roster.changes, seat: state.Seat.ID, names: state.Settings.Names, poll: state.Poll, votes: votes,
		queueAway: strings.Join(queueAway, " "), awayInQueue: a.away, hostsAway: hostsAway,
	}
	if len(queueAway) > 0 {
		current.queueLater = a.later
	}
	if current == a.last {
		return nil, time.Time{}
	}
	if due = a.at.Add(announceGap); now.Before(due) {
		return nil, due
	}
	a.at, a.last = now, current

	presence := wire.Presence{
		Count: roster.count, Members: []view.Doc{},
		QueueAway: queueAway, AwayInQueue: current.awayInQueue, HostsAway: hostsAway,
	}
	audience := view.AudienceOf(state, "")
	if state.Kind() == model.HomeworkRoom {
		audience.GeneratedNames = true // Who is doing their homework is nobody else's business.
	}
	for _, visitor := range roster.Visitors() {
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
	for _, person := range current.queueLater {
		if person.ID != "" {
			presence.QueueLater = append(presence.QueueLater, audience.Person(person))
		}
	}
	if state.PollOpen() {
		presence.Votes = new(votes)
	}
	if state.Seat.ID != "" {
		_, presence.SeatAway = roster.AwaySince(state.Seat.ID)
	}
	return wire.Encode(presence), time.Time{}
}

// walkQueue counts who is away, and finds the first who are present beyond the part that everyone sees.
func (a *Announcer) walkQueue(queue []model.Person, roster *Roster) {
	var current countedQueue
	if len(queue) > 0 {
		current = countedQueue{&queue[0], len(queue), roster.changes}
	}
	if current == a.counted {
		return
	}
	a.counted, a.away, a.later = current, 0, [shownLater]model.Person{}
	found := 0
	for place, person := range queue {
		if _, away := roster.AwaySince(person.ID); away {
			a.away++
		} else if place >= view.ShownQueue && found < shownLater {
			a.later[found] = person
			found++
		}
	}
}

// absences says who is away of the queue that everyone sees, and whether every host is.
func absences(state *model.State, roster *Roster) (queue []string, hosts bool) {
	for _, person := range state.Queue[:min(len(state.Queue), view.ShownQueue)] {
		if _, away := roster.AwaySince(person.ID); away {
			queue = append(queue, person.ID)
		}
	}
	for member, role := range state.Roles {
		if role.Role == model.Host {
			if _, away := roster.AwaySince(member); !away {
				return queue, false
			}
		}
	}
	return queue, true
}
