package crowd

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

// Follow tells each member what a state that the feed now shows means for them alone.
// After a reset it may be of another history, in which anything differs.
func (c *Crowd) Follow(now *model.State, reset bool) {
	before := cmp.Or(c.state, now)
	c.state = now
	if before.Seat.ID != now.Seat.ID {
		c.roster.Miss(now.Seat.ID, time.Now())
	}
	c.followNames(before)
	sameQueue := len(before.Queue) == len(now.Queue) && (len(now.Queue) == 0 || &before.Queue[0] == &now.Queue[0])
	if !sameQueue {
		c.queuePlaces = nil
	}
	if reset || before.Poll != now.Poll {
		c.countedEarlier = now.CountedEarlier()
	}
	sameGroups := before.Breakout == now.Breakout && len(before.Groups) == len(now.Groups)
	// A change to any student's record makes a new map.
	sameStudents := reflect.ValueOf(before.Students).UnsafePointer() == reflect.ValueOf(now.Students).UnsafePointer()
	if reset || !sameQueue || before.Poll != now.Poll || !sameGroups || !sameStudents {
		c.tellEveryone()
	} else if before.Match.Round != now.Match.Round {
		for _, contestant := range cmp.Or(now.Match.Current, before.Match.Current).Contestants {
			c.tell(contestant.ID)
		}
	}
}

// followNames welcomes anew those whose names a setting or their class has changed.
func (c *Crowd) followNames(before *model.State) {
	voided := before.Naming.Round != c.state.Naming.Round
	hidden := before.Settings.Names != c.state.Settings.Names && !voided
	if !voided && !hidden && before.Class == c.state.Class {
		return
	}
	for id, named := range c.members {
		visitor, _ := c.roster.Here(id)
		switch person, listed := c.state.Find(id); {
		case hidden && visitor.Name != "":
			named.send(c.welcome(visitor.Person, visitor.JoinedAt))
		case listed && person != visitor.Person || voided:
			c.Rename(model.Person{ID: id, Name: person.Name}, time.Now().UnixMilli())
		}
	}
}

// queuePlace has a position, from 1, and how many of those before it are away.
type queuePlace struct{ position, awayAhead int }

// RecountQueue tells those who wait how many ahead of them are away now. It goes
// with a presence message, and so costs no more than that however people come and go.
func (c *Crowd) RecountQueue() {
	c.queuePlaces = nil
	for _, person := range c.state.Queue {
		c.tell(person.ID)
	}
}

func (c *Crowd) tellEveryone() {
	for id := range c.members {
		c.tell(id)
	}
}

func (c *Crowd) tell(id string) {
	m := c.members[id]
	if m == nil {
		return
	}
	if you := c.youOf(id, m.told()); you != m.told() {
		m.you = new(you)
		message := wire.Encode(you)
		for _, client := range m.clients {
			client.Viewer.Set(feed.You, message)
		}
	}
}

func (m *member) told() wire.You {
	if m.you == nil {
		return wire.You{}
	}
	return *m.you
}

// youOf is what is true of a member now, given what they were told last.
func (c *Crowd) youOf(id string, told wire.You) wire.You {
	place := c.placeInQueue(id)
	you := wire.You{QueuePosition: place.position, AwayAhead: place.awayAhead, Vote: c.voteOf(id)}
	you.Counted, you.Practice = c.countedEarlier[id]
	addBuilding(&you, c.state.Match, id)
	if c.state.Class != nil {
		return you
	}
	if room := c.state.RoomOf(id); room != 0 {
		code := identity.Code{Room: c.code.Room, Breakout: c.state.Breakout.ID, Group: room}.String()
		if c.state.Breakout.Open {
			you.Breakout = code
		} else {
			you.LastBreakout = code
		}
	}
	if student, enrolled := c.state.Students[id]; enrolled && c.state.IsStudent(id) {
		you.PersonalCode = told.PersonalCode // It never changes, and a whole class enrols at once.
		if you.PersonalCode == "" {
			you.PersonalCode = identity.PersonalCode(c.state.Identity.Key, id)
		}
		if c.state.ReportsNames() {
			you.StudentName, you.StudentNumber = student.Name, student.Number
		}
	}
	return you
}

// addBuilding gives a builder what the state keeps from the other contestants.
func addBuilding(you *wire.You, shown model.MatchState, id string) {
	if !shown.Playing() || shown.Round.Phase == match.Between || !slices.Contains(shown.Current.Builders(shown.Round), id) {
		return
	}
	builder := shown.Round.Builders[id]
	you.Peeks = match.Peeks - builder.Peeked
	if builder.Plan != nil {
		you.Plan = cmp.Or(builder.Plan.Command, "pass")
	}
	if builder.Peek != nil {
		you.Peek, you.PeekPoints = builder.Peek.Command, match.Points(*builder.Peek.Added)
	}
}

func (c *Crowd) placeInQueue(id string) queuePlace {
	if c.queuePlaces == nil {
		c.queuePlaces = make(map[string]queuePlace, len(c.state.Queue))
		awayAhead := 0
		for i, person := range c.state.Queue {
			c.queuePlaces[person.ID] = queuePlace{i + 1, awayAhead}
			if _, away := c.roster.AwaySince(person.ID); away {
				awayAhead++
			}
		}
	}
	return c.queuePlaces[id]
}

func (c *Crowd) voteOf(id string) string {
	// A student's answer in their homework is no ballot: it closes the poll, as its only vote.
	if poll := c.state.Poll; poll != nil && c.state.Kind() == model.StudentRoom {
		return poll.Winner()
	}
	vote, _ := model.ReadBallot(c.votes()[id])
	return vote
}
