package rules

import (
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/polls"
)

// traits are what is true of a type of request in every kind of room.
type traits struct {
	// hosts is what only a host may do, or empty if the rule itself looks at who asks.
	hosts string
	// standIn, if set, reports whether the asker may do it all the same.
	standIn func(*draft.Draft) bool
	// outsideLog requests do something that no entry or ballot holds, so a resend decides them again.
	outsideLog bool
	// wholeBoard requests may build or load a board from nothing.
	wholeBoard bool
	// essential requests are those by which a host keeps order, or ends what is going on.
	essential bool
}

var requests = map[string]traits{
	"command":     {},
	"demonstrate": {hosts: "play without the seat"},
	"restart":     {wholeBoard: true},
	"undo":        {hosts: "undo", wholeBoard: true},
	"rewind":      {hosts: "rewind", wholeBoard: true},
	"load":        {hosts: "load a level", wholeBoard: true},
	"hint":        {hosts: "ask for a hint", outsideLog: true},
	"point":       {hosts: "point", outsideLog: true},

	"take_seat":   {},
	"leave_seat":  {},
	"give_seat":   {hosts: "hand the seat over"},
	"clear_queue": {hosts: "clear the line", essential: true},
	"set_name":    {outsideLog: true},
	"enrol":       {},
	"set_role":    {},
	"remove":      {hosts: "remove someone", essential: true},
	"send_away":   {hosts: "send people away", essential: true},
	"configure":   {hosts: "change the settings"},

	"poll_open":   {hosts: "open a poll"},
	"poll_close":  {hosts: "close a poll", standIn: polls.PlayerMayClose, essential: true},
	"poll_again":  {hosts: "ask for a second vote"},
	"poll_cancel": {hosts: "cancel a poll", essential: true},
	"vote":        {},

	"breakout_open":  {hosts: "send the class off"},
	"breakout_close": {hosts: "call the class back", essential: true},
	"breakout_join":  {},
	"spotlight":      {hosts: "put a board on the projector"},

	"lesson_next": {},
	"lesson_go":   {},

	"match_lobby":  {hosts: "call a match"},
	"match_lineup": {hosts: "choose who plays"},
	"match_start":  {hosts: "start a match"},
	"match_aim":    {outsideLog: true},
	"match_plan":   {},
	"match_pass":   {},
	"match_stop":   {hosts: "stop a match", essential: true},
	"match_close":  {hosts: "take everyone back to the room", essential: true},
}

// ActsOutsideLog reports whether a type of request may point, rename or be answered with more than an ack.
func ActsOutsideLog(request string) bool { return requests[request].outsideLog }

// ReplacesBoard reports whether the cost of a type of request grows with the board.
func ReplacesBoard(request string) bool { return requests[request].wholeBoard }

// NeedsSpace reports whether a full store must refuse a decision on a request of some
// type. It never refuses an essential request, a setting that says what people may do, or a turn in a match, all of which are small.
func NeedsSpace(request string, decision draft.Decision, before *model.State) bool {
	if decision.Entry == nil {
		return decision.Vote != ""
	}
	settings := decision.Entry.Change.Settings
	setsRights := request == "configure" && settings != nil && settings.Title == before.Settings.Title
	next := before.NextInLesson()
	endsActivity := request == "lesson_next" && (next == lesson.RevealAnswer || next == lesson.CallBack)
	// A match's clocks do not wait for space, so its players must not have to.
	playsOn := decision.Entry.Change.Match != nil && before.Match.Playing()
	return !requests[request].essential && !setsRights && !endsActivity && !playsOn
}
