// Package crowd holds a room's connections on this node, and tells each member
// what concerns them alone: their welcome, their place, their vote, their end.
package crowd

import (
	"slices"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/presence"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/store"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Restarting is the reason for closing a connection whose client is to come back.
const Restarting = "restarting"

// Client is one connection. It never changes, so any goroutine may read it.
type Client struct {
	// Member has the name that they came with.
	Member model.Person
	// JoinedAt is when they became a member, or 0 if their token does not say.
	JoinedAt int64
	// ViewsAs is the member's id, or empty if they asked for a spectator's view.
	ViewsAs      string
	Viewer       *feed.Viewer
	wantsOutlook bool
}

type member struct {
	clients []*Client
	// you is what they were last told. It stays nil for most of a hall.
	you *wire.You
}

// Crowd belongs to its room's goroutine. It keeps the roster's local half up to date.
type Crowd struct {
	code    identity.Code
	feed    *feed.Feed
	roster  *presence.Roster
	members map[string]*member
	// state is the one that the feed shows.
	state *model.State
	// queuePlaces indexes the queue. It is nil when out of date.
	queuePlaces map[string]queuePlace
	ballots     store.BallotBox
	// countedEarlier is the state's, worked out once for each poll.
	countedEarlier map[string]string
}

// New returns an empty crowd. Follow must come before any other method.
func New(code identity.Code, to *feed.Feed, roster *presence.Roster) *Crowd {
	return &Crowd{code: code, feed: to, roster: roster, members: map[string]*member{}}
}

// Admit adds a connection, as a new member if its hello has no token. The caller starts its viewer.
func (c *Crowd) Admit(hello wire.Hello, conn feed.Conn, serverFull bool) (*Client, *protocol.Error) {
	person, refusal := people.Identify(c.state, hello.Token)
	if refusal != nil {
		return nil, refusal
	}
	if person.ID == "" {
		person.Person = model.Person{ID: identity.NewID(), Name: people.ChosenName(c.state.Settings, hello.Name)}
		person.JoinedAt = c.state.PastSpans(time.Now().UnixMilli())
	}
	_, present := c.roster.Find(person.ID)
	if refusal := people.MayEnter(c.state, person.ID, !present && c.roster.Count() >= draft.MaxMembers, serverFull); refusal != nil {
		return nil, refusal
	}

	visitor, here := c.roster.Here(person.ID)
	if !here {
		visitor = presence.Visitor{Person: person.Person, JoinedAt: person.JoinedAt, Projector: true}
		if known := c.roster.Elsewhere(person.ID); known.RenamedAt != 0 {
			visitor.Person, visitor.RenamedAt = known.Person, known.RenamedAt // Their token may be from before.
		}
		c.members[person.ID] = &member{}
		c.tell(person.ID)
	}
	client := &Client{Member: visitor.Person, JoinedAt: visitor.JoinedAt, wantsOutlook: hello.Outlook}
	if hello.View == "" {
		client.ViewsAs, visitor.Projector = person.ID, false
	}
	client.Viewer = c.feed.Add(conn, client.ViewsAs, c.welcome(visitor.Person, visitor.JoinedAt))
	joined := c.members[person.ID]
	joined.clients = append(joined.clients, client)
	if you := joined.told(); you != (wire.You{}) {
		client.Viewer.Set(feed.You, wire.Encode(you))
	}
	c.roster.Put(visitor, time.Now())
	if len(joined.clients) > maxClients {
		c.close(joined.clients[0], errTooMany)
	}
	return client, nil
}

func (c *Crowd) welcome(person model.Person, joinedAt int64) *protocol.Message {
	return wire.Encode(wire.Welcome{
		V: protocol.Version, Member: view.AudienceOf(c.state, "").Person(person),
		Token: people.Token(c.state, person, joinedAt), Now: time.Now().UnixMilli(),
	})
}

// Disconnect forgets a connection, and its member with their last one.
func (c *Crowd) Disconnect(client *Client) {
	id := client.Member.ID
	left := c.members[id]
	if left == nil {
		return // They were removed.
	}
	left.clients = slices.DeleteFunc(left.clients, func(other *Client) bool { return other == client })
	if len(left.clients) == 0 {
		c.drop(id)
		return
	}
	visitor, _ := c.roster.Here(id)
	visitor.Projector = !slices.ContainsFunc(left.clients, func(other *Client) bool { return other.ViewsAs != "" })
	c.roster.Put(visitor, time.Now())
}

func (c *Crowd) drop(id string) {
	delete(c.members, id)
	c.roster.Drop(id, time.Now())
}

// Rename gives a member on this node a name, and a token that holds it. The time is in Unix milliseconds.
func (c *Crowd) Rename(person model.Person, at int64) {
	visitor, here := c.roster.Here(person.ID)
	if !here {
		return
	}
	if visitor.Name != person.Name {
		c.members[person.ID].send(c.welcome(person, visitor.JoinedAt))
	}
	visitor.Person, visitor.RenamedAt = person, max(visitor.RenamedAt, at)
	c.roster.Put(visitor, time.Now())
}

// Expel ends the connections of those whom a state has removed. It must run
// before the feed shows that state, so that they see no more of the room.
func (c *Crowd) Expel(state *model.State, reset bool) {
	if len(c.members) == 0 || model.SameRemovals(c.state, state) && !reset {
		return
	}
	for id, present := range c.members {
		if state.IsRemoved(id, present.clients[0].JoinedAt) {
			present.dismiss(people.ErrRemoved)
			c.drop(id)
		}
	}
}

// Dismiss ends every connection.
func (c *Crowd) Dismiss(why *protocol.Error) {
	for _, dismissed := range c.members {
		dismissed.dismiss(why)
	}
}

// Hosts are the hosts' connections, but for projectors.
func (c *Crowd) Hosts() []*feed.Viewer {
	return c.withRole(func(client *Client) bool { return c.state.RoleOf(client.ViewsAs) == model.Host })
}

// OutlookReaders are those who asked for outlooks and may have them.
func (c *Crowd) OutlookReaders() []*feed.Viewer {
	wanted := func(client *Client) bool {
		return client.wantsOutlook && board.MayHaveOutlook(c.state, client.ViewsAs)
	}
	readers := c.withRole(wanted)
	if seat := c.state.Seat.ID; c.state.RoleOf(seat) == model.Spectator {
		readers = c.appendViewers(readers, seat, wanted)
	}
	return readers
}

func (c *Crowd) withRole(wanted func(*Client) bool) (viewers []*feed.Viewer) {
	for id := range c.state.Roles {
		viewers = c.appendViewers(viewers, id, wanted)
	}
	return viewers
}

func (c *Crowd) appendViewers(viewers []*feed.Viewer, id string, wanted func(*Client) bool) []*feed.Viewer {
	if present := c.members[id]; present != nil {
		for _, client := range present.clients {
			if wanted(client) {
				viewers = append(viewers, client.Viewer)
			}
		}
	}
	return viewers
}

func (m *member) send(message *protocol.Message) {
	for _, client := range m.clients {
		client.Viewer.Reply(message)
	}
}

// dismiss closes a member's connections, and says why unless they are to come back.
func (m *member) dismiss(why *protocol.Error) {
	reason := Restarting
	if why != failure.Restarting {
		reason = why.Code
		m.send(why.Answer(""))
	}
	for _, client := range m.clients {
		client.Viewer.End(reason)
	}
}
