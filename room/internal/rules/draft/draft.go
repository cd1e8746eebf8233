// Package draft is a decision in the making, which every rule is handed. A rule reads the
// room's state and the facts from it, and either returns a refusal or fills in the decision.
//
// A rule may be run several times for one request, so it must change nothing but its Draft.
package draft

import (
	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Limits on a room.
const (
	MaxMembers = 10_000
	// MaxPerRole bounds the editors and the hosts, whom every view lists.
	MaxPerRole = 100
)

// Rule decides one type of request.
type Rule func(*Draft, *wire.Request) *protocol.Error

// Play decides what a command does, once it is known that it may be played. It decides nothing if it refuses.
type Play func(*Draft, engine.Game, engine.Command) *protocol.Error

// Draft is one decision in the making.
type Draft struct {
	Games catalog.Games
	// Code is the room's, or its class's in the room of a group or a student.
	Code string
	// State is the room before the decision. It does not follow the change that is being built.
	State *model.State
	// Seq is the number that a change would get.
	Seq uint64
	Now clock.Moment
	// By is who asks. A deadline is nobody.
	By model.Person
	// Secrets is whether the answer may depend on what the game hides.
	Secrets bool
	Facts   Facts
	// Play is how this kind of room plays a command, whether a member typed it or a poll chose it.
	Play Play

	// Decision counts only if Needs is empty.
	Decision
	Needs Needs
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
	Aim     *wire.Aim
}

// ByHost reports whether a host asks.
func (d *Draft) ByHost() bool { return d.State.RoleOf(d.By.ID) == model.Host }

// Playing reports whether the game goes on.
func (d *Draft) Playing() bool { return d.State.Game.Status == engine.Playing }

// Change returns the change being built. Calling it is what makes the decision a change.
func (d *Draft) Change() *model.Change {
	if d.Entry == nil {
		d.Entry = &model.Entry{}
	}
	return &d.Entry.Change
}

// Tell adds an event, by whoever asks, to the change.
func (d *Draft) Tell(event model.Event) {
	d.Change()
	event.By = d.By
	d.Entry.Events = append(d.Entry.Events, event)
}

// Refuse says that the rules, or the room's state, do not allow a request.
func Refuse(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.Refused, format, args...)
}

// Forbid says that someone else might make a request, but not the asker.
func Forbid(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.Forbidden, format, args...)
}

// Invalid says that a request has an unfit field.
func Invalid(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.BadRequest, format, args...)
}

// ErrGameOver refuses what needs a game that goes on.
var ErrGameOver = Refuse("the game is over")
