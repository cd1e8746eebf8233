// Package rules decides what a request does to a room: who may ask, and which
// change follows. It reads no store, socket or clock and changes nothing, so a
// decision that loses a race, or lacks a fact, is simply made again.
//
// This package has the tables: requests.go says what is true of each type of request in any
// room, and kinds.go which rule decides it in each kind of room. The rules are in the packages below.
package rules

import (
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/matches"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Decide fills in the draft's decision, or says why not.
func Decide(d *draft.Draft, request *wire.Request) *protocol.Error {
	traits, known := requests[request.Type]
	room := kinds[d.State.Kind()]
	rule := room.rules[request.Type]
	switch {
	case !known:
		return draft.Invalid("there is no request of type %.40q", request.Type)
	case d.State.Removed[d.By.ID]:
		return people.ErrRemoved
	case traits.hosts != "" && !d.ByHost() && (traits.standIn == nil || !traits.standIn(d)):
		return draft.Forbid("only a host can %s", traits.hosts)
	case request.TurnID != nil && !d.State.Match.Playing():
		return matches.ErrTurnOver
	case rule == nil:
		return room.others
	}
	if refusal := room.checkOpen(d.State); refusal != nil {
		return refusal
	}
	d.Play = room.play
	if refusal := rule(d, request); refusal != nil {
		return refusal
	}
	room.finish(d)
	return nil
}
