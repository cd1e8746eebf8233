// Package matches joins package match to a room: it checks whose turn it is, runs the referee's
// searches, and turns what becomes of the match into a change.
package matches

import (
	"cmp"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// mayGather is what a lobby and a match both need: a room that is busy with nothing else.
func mayGather(d *draft.Draft) *protocol.Error {
	switch {
	case d.State.PollRunning():
		return draft.Refuse("close the poll before a match")
	case d.State.Breakout.Open:
		return draft.Refuse("call the class back before a match")
	}
	return nil
}

// OpenLobby calls everyone to gather for a match.
func OpenLobby(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if refusal := mayGather(d); refusal != nil || d.State.Match.Lobby != nil {
		return refusal
	}
	d.Change().Match = &model.MatchChange{Clear: true, Lobby: &model.Lobby{ID: d.Seq}}
	d.Tell(model.Event{Type: "lobby_opened"})
	return nil
}

// Close takes down a lobby, or a match that is over.
func Close(d *draft.Draft, _ *wire.Request) *protocol.Error {
	if d.State.Match.Shown() {
		d.Change().Match = &model.MatchChange{Clear: true}
		d.Tell(model.Event{Type: "match_closed"})
	}
	return nil
}

// CloseOutdated takes down a lobby or a podium when a change turns the room to
// something else. Loading a board is how a lobby's is chosen, so that leaves one up.
func CloseOutdated(d *draft.Draft) {
	shown, change := d.State.Match, d.Change()
	if !shown.Shown() || change.Match != nil {
		return
	}
	loads := slices.ContainsFunc(d.Entry.Events, func(event model.Event) bool { return event.Type == "loaded" })
	polls := change.Poll != nil && !change.Poll.Stale
	if (change.Game != nil || polls || change.Breakout != nil) && (!loads || shown.Lobby == nil) {
		change.Match = &model.MatchChange{Clear: true}
	}
}

// Start begins a match on the room's start position.
func Start(d *draft.Draft, request *wire.Request) *protocol.Error {
	started := &match.Match{ID: d.Seq}
	skill := cmp.Or(match.Skill(request.Computer), match.Easy)
	if !skill.Known() {
		return draft.Invalid(`"computer" must be easy or hard`)
	}
	players, refusal := contestants(d, request.Members)
	refusal = cmp.Or(refusal, mayGather(d))
	if refusal != nil || d.Needs != (draft.Needs{}) {
		return refusal
	}
	for _, person := range players {
		started.Contestants = append(started.Contestants, match.Contestant(person))
	}
	if len(players) == 1 {
		started.Computer = skill
	}

	table, refusal := layTable(d)
	if refusal != nil {
		return refusal
	}
	solution, found := shortest(d, table.Referee, table.Referee.Reveal(table.Start))
	if !found {
		return nil
	}
	var err error
	if started.Opening, err = match.Opening(table.Start, solution); err != nil {
		return draft.Refuse("%v", err)
	}
	d.Change().Match = &model.MatchChange{
		Clear: true, Before: model.DiffBoard(engine.State{}, d.State.Game),
		Past: &model.Past{Undo: d.State.Undo, Backstory: d.State.Backstory},
	}
	d.Tell(model.Event{Type: "match_started"})
	table.Match = started
	table.Begin()
	record(d, table)
	return nil
}

// contestants are the members named or, if none is, those present with the asker first.
func contestants(d *draft.Draft, members []string) (players []model.Person, refusal *protocol.Error) {
	if members == nil {
		class := d.Everyone()
		if i := slices.IndexFunc(class, func(p model.Person) bool { return p.ID == d.By.ID }); i >= 0 {
			class = slices.Concat([]model.Person{d.By}, class[:i], class[i+1:])
		}
		if len(class) == 0 {
			return nil, draft.Refuse("nobody is here to play")
		}
		return class[:min(len(class), match.MaxContestants)], nil
	}
	if len(members) == 0 || len(members) > match.MaxContestants {
		return nil, draft.Invalid(`"members" must name from 1 to %d members, or be left out`, match.MaxContestants)
	}
	for i, member := range members {
		if slices.Index(members, member) != i {
			return nil, draft.Invalid(`"members" names someone twice`)
		}
		person, refusal := people.Find(d, member)
		if refusal != nil {
			return nil, refusal
		}
		players = append(players, person)
	}
	return players, nil
}

// Stop ends the match early.
func Stop(d *draft.Draft, _ *wire.Request) *protocol.Error {
	Drop(d)
	return nil
}

// Drop ends the match where it stands, without any of the game's code.
func Drop(d *draft.Draft) {
	table := &match.Table{Match: d.State.Match.Current, Round: d.State.Match.Round}
	table.Stop()
	record(d, table)
}
