package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

// identify returns the member who holds a token. Without one it returns nobody,
// who is let in unless the room is locked.
func identify(state *model.State, token string) (model.Person, *Error) {
	if token == "" {
		if state.Settings.Locked {
			return model.Person{}, errLocked
		}
		return model.Person{}, nil
	}
	id, name, ok := identity.Verify(state.Identity.Key, token)
	if !ok {
		return model.Person{}, errBadToken
	}
	if state.Removed[id] {
		return model.Person{}, rules.ErrRemoved
	}
	// A host link holds the name that its host had when it was copied.
	if person, listed := state.Find(id); listed {
		return person, nil
	}
	return model.Person{ID: id, Name: name}, nil
}

// admit connects a session, as a new member if its hello has no token.
func (r *replica) admit(session *Session, hello wire.Hello, conn Conn, serverFull bool) *Error {
	person, refusal := identify(r.state, hello.Token)
	if refusal != nil {
		return refusal
	}
	if person.ID == "" {
		person = model.Person{ID: identity.NewID(), Name: rules.ChosenName(r.state.Settings, hello.Name)}
	}
	switch _, present := r.roster.find(person.ID); {
	case r.state.RoleOf(person.ID) == model.Host || r.state.Seated(person.ID):
	case serverFull:
		return wire.Errorf(wire.Full, "the server is full: try again in a moment")
	case r.roster.count >= rules.MaxMembers && !present:
		return wire.Errorf(wire.Full, "this room is full: it holds %d people", rules.MaxMembers)
	}

	joined := r.roster.local[person.ID]
	if joined == nil {
		joined = &member{Person: person}
		joined.you = r.youOf(joined)
		if perSecond := r.node.config.CommandRate; perSecond > 0 {
			joined.limiter = rate.NewLimiter(rate.Limit(perSecond), max(1, int(2*perSecond)))
		}
		r.roster.add(joined)
	}
	joined.sessions = append(joined.sessions, session)
	session.member, session.wantsOutlook = joined, hello.Outlook
	if hello.View == "" {
		session.viewsAs = person.ID
	}
	session.viewer = r.feed.Add(conn, session.viewsAs, r.welcome(joined))
	if joined.you != (wire.You{}) {
		session.viewer.Set(feed.You, wire.Encode(joined.you))
	}
	r.rosterChanged()
	return nil
}

func (r *replica) welcome(member *member) []byte {
	return wire.Encode(wire.Welcome{
		V: wire.Version, Member: view.AudienceOf(r.state, "").Person(member.Person),
		Token: identity.Sign(r.state.Identity.Key, member.ID, member.Name), Now: time.Now().UnixMilli(),
	})
}

func (r *replica) disconnect(session *Session) {
	member := session.member
	member.sessions = slices.DeleteFunc(member.sessions, func(other *Session) bool { return other == session })
	if len(member.sessions) == 0 && r.roster.local[member.ID] == member {
		r.roster.drop(member.ID)
	}
	r.rosterChanged()
}

func (r *replica) rosterChanged() {
	r.roster.stale, r.pulses.noteChanged = true, true
}

// rename gives a member on this node a name, and a token that holds it.
func (r *replica) rename(person model.Person, at int64) {
	member := r.roster.local[person.ID]
	if member == nil {
		return
	}
	member.renamedAt = max(member.renamedAt, at)
	if member.Name != person.Name {
		member.Name = person.Name
		member.send(r.welcome(member))
		r.rosterChanged()
	}
}

func (m *member) send(message []byte) {
	for _, session := range m.sessions {
		session.viewer.Reply(message)
	}
}

// dismiss closes a member's connections, and says why unless they are to come back.
func (m *member) dismiss(why *Error) {
	reason := restarting
	if why != errRestarting {
		reason = why.Code
		m.send(wire.Encode(wire.Refusal{Error: why}))
	}
	for _, session := range m.sessions {
		session.viewer.End(reason)
	}
}

// expelRemoved runs before the feed moves on, so the removed see no more of the room.
func (r *replica) expelRemoved(before *model.State) {
	if len(before.Removed) == len(r.state.Removed) && r.frame.Continues() {
		return
	}
	for id := range r.state.Removed {
		if member := r.roster.local[id]; member != nil {
			member.dismiss(rules.ErrRemoved)
			r.roster.drop(id)
			r.rosterChanged()
		}
	}
}

// tellMembers sends each member what the latest changes mean for them alone.
func (r *replica) tellMembers(before *model.State) {
	now := r.state
	if before.Settings.Names != now.Settings.Names {
		r.roster.stale = true
		for _, member := range r.roster.local {
			if member.Name != "" {
				member.send(r.welcome(member))
			}
		}
	}
	if before.Poll != now.Poll {
		r.roster.stale, r.pulses.wanted = true, true
	}
	sameQueue := len(before.Queue) == len(now.Queue) && (len(now.Queue) == 0 || &before.Queue[0] == &now.Queue[0])
	if !sameQueue {
		r.roster.queuePlaces = nil
	}
	if !sameQueue || before.Poll != now.Poll || before.Breakout != now.Breakout || len(before.Groups) != len(now.Groups) {
		r.tellEveryone()
	}
}

func (r *replica) tellEveryone() {
	for _, member := range r.roster.local {
		r.tell(member)
	}
}

func (r *replica) tell(member *member) {
	if you := r.youOf(member); you != member.you {
		member.you = you
		message := wire.Encode(you)
		for _, session := range member.sessions {
			session.viewer.Set(feed.You, message)
		}
	}
}

func (r *replica) youOf(member *member) wire.You {
	if r.roster.queuePlaces == nil {
		r.roster.queuePlaces = make(map[string]int, len(r.state.Queue))
		for i, person := range r.state.Queue {
			r.roster.queuePlaces[person.ID] = i + 1
		}
	}
	you := wire.You{QueuePosition: r.roster.queuePlaces[member.ID], Vote: r.votes()[member.ID]}
	if group := r.state.GroupOf[member.ID]; group != 0 && r.state.Breakout.Open {
		you.Breakout = identity.Code{Room: r.code.Room, Breakout: r.state.Breakout.ID, Group: group}.String()
	}
	return you
}
