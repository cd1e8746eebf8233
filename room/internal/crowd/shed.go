package crowd

import (
	"gridroom/room/internal/presence"
	"gridroom/room/internal/rules/people"
	"gridroom/room/protocol"
)

// maxClients is the connections that one member may have to a room on one node.
const maxClients = 100

var (
	errTooMany = protocol.Errorf(protocol.Full, "you have more than %d connections to this room, so the oldest was closed", maxClients)
	// ErrShed is what a connection is told when it makes way.
	ErrShed = protocol.Errorf(protocol.Full, "the server is full, and this room has more than its share: try again in a moment")
)

// Shed closes connections to make way for a smaller room's, starting with the
// newest members'. Those without whom the room cannot go on stay.
func (c *Crowd) Shed(count int) {
	for range count {
		var newest presence.Visitor
		for id := range c.members {
			visitor, _ := c.roster.Here(id)
			if (newest.ID == "" || visitor.JoinedAt > newest.JoinedAt) && people.MayEnter(c.state, id, false, true) != nil {
				newest = visitor
			}
		}
		if newest.ID != "" {
			c.close(c.members[newest.ID].clients[0], ErrShed)
		}
	}
}

func (c *Crowd) close(client *Client, why *protocol.Error) {
	client.Viewer.Reply(why.Answer(""))
	client.Viewer.End(why.Code)
	c.Disconnect(client)
}
