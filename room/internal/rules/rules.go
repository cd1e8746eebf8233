// Package rules decides what a request does to a room: who may ask, and which
// change follows. It stores and sends nothing, so a decision that loses a race
// is simply made again.
package rules

import (
	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

// Limits on a room.
const (
	MaxMembers = 10_000
	// MaxPerRole bounds the editors and the hosts, whom every view lists.
	MaxPerRole = 100
	MaxSide    = 200
)

// World is what a decision may ask beyond the room's state. When the store
// fails to answer, the caller throws the decision away.
type World interface {
	// StateAt returns an earlier state, unless history no longer reaches it.
	StateAt(seq uint64) (*model.State, bool)
	// Present returns a member who is connected to any node.
	Present(member string) (model.Person, bool)
	// Class lists who is present, projectors apart, in a stable order.
	Class() []model.Person
	// Votes returns the open poll's ballots by member.
	Votes() map[string]string
	// HasSpace reports whether the server can take that many more rooms.
	HasSpace(rooms int) bool
}

// Turn is one decision in the making.
type Turn struct {
	World World
	Games Games
	Code  string
	State *model.State
	// Seq is the number that a change would get, and Now is in Unix milliseconds.
	Seq uint64
	Now int64
	// By is who asks. A deadline is nobody.
	By model.Person
	// Secrets is whether the answer may depend on what the game hides.
	Secrets bool

	Decision
}

// Decision is what an accepted request does.
type Decision struct {
	// Entry is nil when the room's state stays as it is.
	Entry *model.Entry
	// The rest is kept beside the log, or not at all.
	Vote    string
	Pointer *wire.Pointer
	Name    *string
	Hint    bool
}

type handler struct {
	decide func(*Turn, *wire.Request) *wire.Error
	// hosts is what only a host may do, or empty if decide looks at who asks.
	hosts string
	// classOnly requests have no meaning in a breakout room.
	classOnly bool
}

var handlers = map[string]handler{
	"command":        {decide: (*Turn).command},
	"demonstrate":    {decide: (*Turn).demonstrate, hosts: "play without the seat"},
	"restart":        {decide: (*Turn).restart},
	"undo":           {decide: (*Turn).undo, hosts: "undo"},
	"rewind":         {decide: (*Turn).rewind, hosts: "rewind"},
	"load":           {decide: (*Turn).load, hosts: "load a level", classOnly: true},
	"hint":           {decide: (*Turn).hint, hosts: "ask for a hint"},
	"point":          {decide: (*Turn).point, hosts: "point"},
	"take_seat":      {decide: (*Turn).takeSeat},
	"leave_seat":     {decide: (*Turn).leaveSeat},
	"give_seat":      {decide: (*Turn).giveSeat, hosts: "hand the seat over"},
	"set_role":       {decide: (*Turn).setRole, classOnly: true},
	"set_name":       {decide: (*Turn).setName},
	"remove":         {decide: (*Turn).remove, hosts: "remove someone", classOnly: true},
	"configure":      {decide: (*Turn).configure, hosts: "change the settings", classOnly: true},
	"poll_open":      {decide: (*Turn).openPoll, hosts: "open a poll"},
	"poll_close":     {decide: (*Turn).closePoll, hosts: "close a poll"},
	"poll_cancel":    {decide: (*Turn).cancelPoll, hosts: "cancel a poll"},
	"vote":           {decide: (*Turn).vote},
	"breakout_open":  {decide: (*Turn).openBreakout, hosts: "send the class off", classOnly: true},
	"breakout_close": {decide: (*Turn).closeBreakout, hosts: "call the class back", classOnly: true},
	"breakout_join":  {decide: (*Turn).joinBreakout, classOnly: true},
	"spotlight":      {decide: (*Turn).spotlight, hosts: "put a board on the projector", classOnly: true},
}

// ErrRemoved is what a removed member is told.
var ErrRemoved = wire.Errorf(wire.Removed, "a host removed you from this room")

// Decide fills in t.Decision, or says why not.
func (t *Turn) Decide(request *wire.Request) *wire.Error {
	handler, known := handlers[request.Type]
	inBreakout := t.State.Class != nil
	switch {
	case !known:
		return wire.Errorf(wire.BadRequest, "there is no request of type %.40q", request.Type)
	case t.State.Removed[t.By.ID]:
		return ErrRemoved
	case handler.hosts != "" && !t.byHost():
		return forbid("only a host can %s", handler.hosts)
	case inBreakout && handler.classOnly:
		return refuse("that is done in the class's room, not in a breakout")
	case inBreakout && !t.State.ClassIsOut():
		return refuse("the class has been called back, so this board can only be watched")
	}
	return handler.decide(t, request)
}

func (t *Turn) byHost() bool { return t.State.RoleOf(t.By.ID) == model.Host }

func (t *Turn) playing() bool { return t.State.Game.Status == engine.Playing }

// change returns the change being built, and so makes the decision one.
func (t *Turn) change() *model.Change {
	if t.Entry == nil {
		t.Entry = &model.Entry{}
	}
	return &t.Entry.Change
}

func (t *Turn) tell(event model.Event) {
	t.change()
	event.By = t.By
	t.Entry.Events = append(t.Entry.Events, event)
}

func refuse(format string, args ...any) *wire.Error {
	return wire.Errorf(wire.Refused, format, args...)
}

func forbid(format string, args ...any) *wire.Error {
	return wire.Errorf(wire.Forbidden, format, args...)
}

func invalid(format string, args ...any) *wire.Error {
	return wire.Errorf(wire.BadRequest, format, args...)
}

var errGameOver = refuse("the game is over")
