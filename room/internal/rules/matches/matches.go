// Package matches joins package match to a room: it checks whose turn it is, runs the referee's
// searches, and turns what becomes of the match into a change.
package matches

import (
	"cmp"
	"maps"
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
	d.Change().Match = &model.MatchChange{Clear: true, Lobby: &model.Lobby{ID: d.Seq}, Lineup: d.State.Match.Lineup}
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

// maxTicks bounds a lineup, which everyone is sent.
const maxTicks = 100

// SetLineup changes what a lobby or a podium shows of the next match.
func SetLineup(d *draft.Draft, request *wire.Request) *protocol.Error {
	if !d.State.Match.Shown() {
		return draft.Refuse("call everyone to a match first")
	}
	was := cmp.Or(d.State.Match.Lineup, &model.Lineup{})
	lineup := &model.Lineup{Plays: map[string]bool{}, SameBoard: *cmp.Or(request.SameBoard, &was.SameBoard)}
	maps.Copy(lineup.Plays, was.Plays)
	if len(lineup.Plays)+len(request.Plays) > maxTicks {
		maps.DeleteFunc(lineup.Plays, func(member string, _ bool) bool {
			_, away := d.Facts.Roster.AwaySince(member)
			return away
		})
	}
	for member, plays := range request.Plays {
		if _, refusal := people.Find(d, member); refusal != nil {
			return refusal
		}
		lineup.Plays[member] = plays
	}
	if len(lineup.Plays) > maxTicks {
		return draft.Refuse("a lineup names at most %d people", maxTicks)
	}
	d.Change().Match = &model.MatchChange{Lineup: lineup}
	return nil
}

// lineupOf remembers who plays a match and who only watches, for its rematch. Pages list no more people than it names.
func lineupOf(d *draft.Draft, started *match.Match) *model.Lineup {
	lineup := &model.Lineup{Plays: map[string]bool{}, SameBoard: !started.Fresh}
	everyone := d.Everyone()
	for _, person := range everyone[:min(len(everyone), maxTicks/2)] {
		lineup.Plays[person.ID] = false
	}
	for _, contestant := range started.Contestants {
		lineup.Plays[contestant.ID] = true
	}
	return lineup
}

// CloseOutdated takes down a lobby or a podium when a host turns the room to something else. Anyone
// else may step out and play without ending it for all. Loading a board is how a lobby's is chosen, so that leaves one up.
func CloseOutdated(d *draft.Draft) {
	shown, change := d.State.Match, d.Change()
	if !shown.Shown() || change.Match != nil || !d.ByHost() {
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
	started := &match.Match{ID: d.Seq, Fresh: request.Fresh}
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
	solution, found := shortest(d, table.Referee, table.Referee.Reveal(d.State.Start))
	if !found {
		return nil
	}
	var err error
	if started.Opening, err = match.Opening(d.State.Start, solution); err != nil {
		return draft.Refuse("%v", err)
	}
	table.Match, table.Round = started, nil
	// The match's ID would not do: it changes, and the search would start again, if anything else is stored first.
	course, found := nextCourse(d, table, d.By.ID, request.ID)
	if !found {
		return nil
	}
	d.Change().Match = &model.MatchChange{
		Clear: true, Lineup: lineupOf(d, started), Before: model.DiffBoard(engine.State{}, d.State.Game),
		Past: &model.Past{Undo: d.State.Undo, Backstory: d.State.Backstory},
	}
	d.Tell(model.Event{Type: "match_started"})
	table.Begin(course)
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
	table.Finish()
	record(d, table)
}
