// Package rules decides what a request does to a room: who may ask, and which
// change follows. It reads no store, socket or clock and changes nothing, so a
// decision that loses a race, or lacks a fact, is simply made again.
package rules

import (
	"gridroom/engine"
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
	MaxSide    = 200
)

// Turn is one decision in the making.
type Turn struct {
	Games Games
	Code  string
	State *model.State
	// Seq is the number that a change would get.
	Seq uint64
	Now clock.Moment
	// By is who asks. A deadline is nobody.
	By model.Person
	// Secrets is whether the answer may depend on what the game hides.
	Secrets bool
	Facts   Facts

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

type handler struct {
	decide func(*Turn, *wire.Request) *protocol.Error
	// hosts is what only a host may do, or empty if decide looks at who asks.
	hosts string
	// classOnly requests have no meaning in a breakout room.
	classOnly bool
	// outsideLog requests do something that no entry or ballot holds, so a resend decides them again.
	outsideLog bool
	// inMatch requests are the only ones that a match does not put off.
	inMatch bool
	// wholeBoard requests may build or load a board from nothing.
	wholeBoard bool
}

var handlers = map[string]handler{
	"command":        {decide: (*Turn).command, inMatch: true},
	"demonstrate":    {decide: (*Turn).demonstrate, hosts: "play without the seat"},
	"restart":        {decide: (*Turn).restart, wholeBoard: true},
	"undo":           {decide: (*Turn).undo, hosts: "undo", wholeBoard: true},
	"rewind":         {decide: (*Turn).rewind, hosts: "rewind", wholeBoard: true},
	"load":           {decide: (*Turn).load, hosts: "load a level", classOnly: true, wholeBoard: true},
	"hint":           {decide: (*Turn).hint, hosts: "ask for a hint", outsideLog: true},
	"point":          {decide: (*Turn).point, hosts: "point", outsideLog: true, inMatch: true},
	"take_seat":      {decide: (*Turn).takeSeat, inMatch: true},
	"leave_seat":     {decide: (*Turn).leaveSeat, inMatch: true},
	"give_seat":      {decide: (*Turn).giveSeat, hosts: "hand the seat over", inMatch: true},
	"clear_queue":    {decide: (*Turn).clearQueue, hosts: "clear the line", inMatch: true},
	"send_away":      {decide: (*Turn).sendAway, hosts: "send people away", classOnly: true, inMatch: true},
	"set_role":       {decide: (*Turn).setRole, classOnly: true, inMatch: true},
	"set_name":       {decide: (*Turn).setName, outsideLog: true, inMatch: true},
	"remove":         {decide: (*Turn).remove, hosts: "remove someone", classOnly: true, inMatch: true},
	"configure":      {decide: (*Turn).configure, hosts: "change the settings", classOnly: true, inMatch: true},
	"poll_open":      {decide: (*Turn).openPoll, hosts: "open a poll"},
	"poll_close":     {decide: (*Turn).closePoll, hosts: "close a poll"},
	"poll_again":     {decide: (*Turn).voteAgain, hosts: "ask for a second vote"},
	"poll_cancel":    {decide: (*Turn).cancelPoll, hosts: "cancel a poll"},
	"vote":           {decide: (*Turn).vote},
	"lesson_next":    {decide: (*Turn).nextInLesson},
	"lesson_go":      {decide: (*Turn).goToStep},
	"breakout_open":  {decide: (*Turn).openBreakout, hosts: "send the class off", classOnly: true},
	"breakout_close": {decide: (*Turn).closeBreakout, hosts: "call the class back", classOnly: true},
	"breakout_join":  {decide: (*Turn).joinBreakout, classOnly: true},
	"match_lobby":    {decide: (*Turn).openLobby, hosts: "call a match", classOnly: true},
	"match_start":    {decide: (*Turn).startMatch, hosts: "start a match", classOnly: true},
	"match_aim":      {decide: (*Turn).aim, outsideLog: true, inMatch: true},
	"match_pass":     {decide: (*Turn).passTurn, inMatch: true},
	"match_stop":     {decide: (*Turn).stopMatch, hosts: "stop a match", inMatch: true},
	"match_close":    {decide: (*Turn).closeMatch, hosts: "take everyone back to the room"},
	"spotlight":      {decide: (*Turn).spotlight, hosts: "put a board on the projector", classOnly: true},
}

// ActsOutsideLog reports whether a type of request may point, rename or be answered with more than an ack.
func ActsOutsideLog(kind string) bool { return handlers[kind].outsideLog }

// ReplacesBoard reports whether the cost of a type of request grows with the board.
func ReplacesBoard(kind string) bool { return handlers[kind].wholeBoard }

// Decide fills in t.Decision, or says why not.
func (t *Turn) Decide(request *wire.Request) *protocol.Error {
	handler, known := handlers[request.Type]
	inBreakout := t.State.Class != nil
	switch {
	case !known:
		return protocol.Errorf(protocol.BadRequest, "there is no request of type %.40q", request.Type)
	case t.State.Removed[t.By.ID]:
		return ErrRemoved
	case handler.hosts != "" && !t.byHost():
		return forbid("only a host can %s", handler.hosts)
	case inBreakout && handler.classOnly:
		return errClassOnly
	case t.State.IsHomework() && !t.State.ClassIsOut():
		return errHomeworkClosed
	case inBreakout && !t.State.ClassIsOut():
		return refuse("the class has been called back, so this board can only be watched")
	case t.State.Contest.Playing() && !handler.inMatch:
		return errInMatch
	}
	defer t.closeOutdatedContest(request)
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

func refuse(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.Refused, format, args...)
}

func forbid(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.Forbidden, format, args...)
}

func invalid(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.BadRequest, format, args...)
}

var (
	errGameOver  = refuse("the game is over")
	errClassOnly = refuse("that is done in the class's room, not in a breakout")
)
