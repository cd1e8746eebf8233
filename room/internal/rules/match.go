package rules

import (
	"cmp"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

var (
	errInMatch = refuse("that has to wait until the match is over")
	errNoMatch = refuse("no match is being played")
)

// mayGather is what a lobby and a match both need: a room that is busy with nothing else.
func (t *Turn) mayGather() *protocol.Error {
	switch {
	case t.pollRunning():
		return refuse("close the poll before a match")
	case t.State.Breakout.Open:
		return refuse("call the class back before a match")
	}
	return nil
}

func (t *Turn) openLobby(*wire.Request) *protocol.Error {
	if refusal := t.mayGather(); refusal != nil || t.State.Contest.Lobby != nil {
		return refusal
	}
	t.change().Contest = &model.ContestChange{Clear: true, Lobby: &model.Lobby{ID: t.Seq}}
	t.tell(model.Event{Type: "lobby_opened"})
	return nil
}

func (t *Turn) closeMatch(*wire.Request) *protocol.Error {
	if t.State.Contest.Shown() {
		t.change().Contest = &model.ContestChange{Clear: true}
		t.tell(model.Event{Type: "match_closed"})
	}
	return nil
}

// closeOutdatedContest takes down a lobby or a podium when the room turns to
// something else. Loading a board is how a lobby's is chosen, so that leaves one up.
func (t *Turn) closeOutdatedContest(request *wire.Request) {
	contest := t.State.Contest
	if t.Entry == nil || !contest.Shown() || contest.Playing() || contest.Lobby != nil && request.Type == "load" {
		return
	}
	if change := t.change(); change.Contest == nil && (change.Game != nil || change.Poll != nil || change.Breakout != nil) {
		change.Contest = &model.ContestChange{Clear: true}
	}
}

func (t *Turn) startMatch(request *wire.Request) *protocol.Error {
	started := &match.Match{ID: t.Seq}
	skill := cmp.Or(match.Skill(request.Computer), match.Easy)
	if !skill.Known() {
		return invalid(`"computer" must be easy or hard`)
	}
	people, refusal := t.contestants(request.Members)
	if refusal = cmp.Or(refusal, t.mayGather()); refusal != nil || t.Needs != (Needs{}) {
		return refusal
	}
	for _, person := range people {
		started.Contestants = append(started.Contestants, match.Contestant(person))
	}
	if len(people) == 1 {
		started.Computer = skill
	}

	table, refusal := t.table()
	if refusal != nil {
		return refusal
	}
	solution, found := t.shortest(table.Referee, table.Referee.Reveal(table.Start))
	if !found {
		return nil
	}
	var err error
	if started.Opening, err = match.Opening(table.Start, solution); err != nil {
		return refuse("%v", err)
	}
	t.change().Contest = &model.ContestChange{
		Clear: true, Before: model.DiffBoard(engine.State{}, t.State.Game),
		Past: &model.Past{Undo: t.State.Undo, Course: t.State.Recap.Course},
	}
	t.tell(model.Event{Type: "match_started"})
	table.Match = started
	table.Begin()
	t.record(table)
	return nil
}

// contestants are the members named or, if none is, those present with the asker first.
func (t *Turn) contestants(members []string) (people []model.Person, refusal *protocol.Error) {
	if members == nil {
		class := t.class()
		if i := slices.IndexFunc(class, func(p model.Person) bool { return p.ID == t.By.ID }); i >= 0 {
			class = slices.Concat([]model.Person{t.By}, class[:i], class[i+1:])
		}
		if len(class) == 0 {
			return nil, refuse("nobody is here to play")
		}
		return class[:min(len(class), match.MaxContestants)], nil
	}
	if len(members) == 0 || len(members) > match.MaxContestants {
		return nil, invalid(`"members" must name from 1 to %d members, or be left out`, match.MaxContestants)
	}
	for i, member := range members {
		if slices.Index(members, member) != i {
			return nil, invalid(`"members" names someone twice`)
		}
		person, refusal := t.find(member)
		if refusal != nil {
			return nil, refusal
		}
		people = append(people, person)
	}
	return people, nil
}

func (t *Turn) stopMatch(*wire.Request) *protocol.Error {
	if !t.State.Contest.Playing() {
		return errNoMatch
	}
	t.dropMatch()
	return nil
}

// dropMatch ends the match where it stands, without any of the game's code.
func (t *Turn) dropMatch() {
	table := &match.Table{Match: t.State.Contest.Match, Round: t.State.Contest.Round}
	table.Stop()
	t.record(table)
}
