package crowd

import (
	"cmp"
	"time"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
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
	if reset || !sameQueue || before.Poll != now.Poll || before.Breakout != now.Breakout || len(before.Groups) != len(now.Groups) {
		c.tellEveryone()
	}
}

// followNames welcomes anew those whose names a setting or their class has changed.
func (c *Crowd) followNames(before *model.State) {
	voided := before.Recap.NameRound != c.state.Recap.NameRound
	hidden := before.Settings.Names != c.state.Settings.Names && !voided
	if !voided && !hidden && before.Class == c.state.Class {
		return
	}
	for id, named := range c.members {
		visitor, _ := c.roster.Here(id)
		switch person, listed := c.state.Find(id); {
		case hidden && visitor.Name != "":
			named.send(c.welcome(visitor.Person))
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
	if you := c.youOf(id); you != m.told() {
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

func (c *Crowd) youOf(id string) wire.You {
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
	vote, _ := model.ReadBallot(c.votes()[id])
	you := wire.You{QueuePosition: c.queuePlaces[id].position, AwayAhead: c.queuePlaces[id].awayAhead, Vote: vote}
	if group := c.state.GroupOf[id]; group != 0 {
		code := identity.Code{Room: c.code.Room, Breakout: c.state.Breakout.ID, Group: group}.String()
		if c.state.Breakout.Open {
			you.Breakout = code
		} else {
			you.LastBreakout = code
		}
	}
	return you
}
