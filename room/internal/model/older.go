package model

import (
	"cmp"

	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/match"
	"gridroom/room/internal/results"
)

// This file reads what is stored in formats 1 and 2, and nothing else knows of them.
// Those formats left some of the state to be worked out from the entries, and kept some
// beside the change. Upgrading an entry moves all of that into the change's own fields.
// The stored bytes stay as they are.

// olderEntry has the fields of an Entry that only the older formats wrote.
type olderEntry struct {
	// Recap was given by a snapshot, and Course by an undo or a rewind.
	Recap  *olderRecap `json:"recap,omitempty"`
	Course *Backstory  `json:"course,omitempty"`
}

type olderRecap struct {
	Course    Backstory         `json:"course"`
	Won       bool              `json:"won"`
	PlayedAt  int64             `json:"played_at"`
	NameRound int               `json:"name_round"`
	NamesFrom uint64            `json:"names_from"`
	Renamed   map[string]string `json:"renamed"`
}

// OlderEvent has the fields of an Event that only the older formats wrote, at the end of a poll's round.
type OlderEvent struct {
	Remarks *OlderRemarks `json:"remarks,omitempty"`
	Answers *OlderAnswers `json:"answers,omitempty"`
}

// OlderRemarks explained a closed poll.
type OlderRemarks struct {
	results.Ruling
	Reason   string                    `json:"reason"`
	Mistakes map[string]results.Ruling `json:"mistakes"`
	Stale    bool                      `json:"stale"`
}

// AddTo gives a poll the remarks.
func (r OlderRemarks) AddTo(poll *Poll) {
	poll.Ruling = r.Ruling
	poll.Reason = r.Reason
	poll.Mistakes = r.Mistakes
	poll.Stale = r.Stale
}

// OlderAnswers said who chose what in one round of a question.
type OlderAnswers struct {
	// Voters are member ids by choice, and Names are by member id.
	Voters map[string][]string `json:"voters"`
	Names  map[string]string   `json:"names"`
}

// Votes returns the choices by member. The answers may be nil.
func (a *OlderAnswers) Votes() map[string]string {
	votes := map[string]string{}
	if a == nil {
		return votes
	}
	for choice, members := range a.Voters {
		for _, member := range members {
			votes[member] = choice
		}
	}
	return votes
}

// upgrade makes an older entry, or a snapshot, fit to apply as change seq to the state before it.
func (e *Entry) upgrade(before *State, seq uint64) {
	e.Change.Results = &results.Record{OlderUpTo: seq}
	e.upgradePoll(before)
	e.upgradeMatch(before, seq)
	if recap := e.Recap; recap != nil {
		e.Change.Backstory = &recap.Course
		e.Change.Won = recap.Won
		e.Change.PlayedAt = recap.PlayedAt
		e.Change.Naming = &Naming{Round: recap.NameRound, From: recap.NamesFrom}
		e.Change.Renamed = recap.Renamed
	} else {
		e.upgradeBoard(before, seq)
	}
	if settings := e.Change.Settings; settings != nil && before.Settings.Names == NamesGenerated && settings.Names == NamesFree {
		e.Change.Naming = &Naming{Round: before.Naming.Round + 1, From: seq}
	}
	e.upgradeLesson(before, seq)
}

func (e *Entry) upgradePoll(before *State) {
	poll, was := e.Change.Poll, before.Poll
	if poll == nil {
		if seat := e.Change.Seat; seat != nil && seat.ID != "" && seat.ID != before.Seat.ID {
			e.Change.Poll = before.StalePoll()
		}
		return
	}
	poll.SecondVote = poll.FirstTally != nil
	if was != nil && was.ID == poll.ID {
		OlderRemarks{was.Ruling, was.Reason, was.Mistakes, was.Stale}.AddTo(poll)
	}
	for _, event := range e.Events {
		if event.Remarks != nil && !poll.Open {
			event.Remarks.AddTo(poll)
		}
		if event.Type == "poll_again" {
			poll.FirstVotes = event.Answers.Votes()
		}
	}
}

// upgradeMatch reads each builder's turn as a wave of one. A round had six of those, with two moves before each.
func (e *Entry) upgradeMatch(before *State, seq uint64) {
	const turns, movesPerTurn = 6, 2
	change := e.Change.Match
	if change == nil || change.Round == nil {
		return
	}
	round, played := change.Round, cmp.Or(change.Match, before.Match.Current)
	round.TurnID, round.RunFrom = seq, seq
	round.Waves = len(round.Builds)
	round.MovesAtWave = round.Moves
	if round.Waves < turns {
		round.WaveAt = movesPerTurn * (round.Waves + 1)
	}
	if round.Phase == match.Build && played != nil && played.Fits(&match.Round{Number: round.Number}) {
		round.Waiting = played.Builders(round)[:1]
	}
}

func (e *Entry) upgradeBoard(before *State, seq uint64) {
	change := &e.Change
	if change.Game == nil || change.Undo == nil {
		return
	}
	change.Won = change.Game.Status == engine.Won
	change.PlayedAt = e.At
	if e.Course != nil {
		change.Backstory = e.Course
		return
	}
	story := before.Backstory
	switch {
	case e.Command != "":
		story.Edited = story.Edited || change.Start != nil
	case change.Start != nil:
		story = Backstory{Loaded: change.Undo.Origin}
	case change.Undo.Origin == seq:
		story = story.Restarted()
	}
	change.Backstory = new(story.After(e.Events))
}

func (e *Entry) upgradeLesson(before *State, seq uint64) {
	change := &e.Change
	plan := before.Lesson.Plan
	if change.Lesson != nil && change.Lesson.Plan != nil {
		plan = change.Lesson.Plan
	}
	switch {
	case plan != nil && plan.OwnPace:
		e.upgradeHomework(before)
	case plan != nil:
		e.upgradeClass(before, plan, seq)
	case change.Identity != nil && change.Lesson != nil && change.Lesson.Progress != nil && change.Lesson.Progress.Reached > 0:
		// This is a snapshot of a student's room, where the student has the only role.
		for member, role := range change.Roles {
			if role != nil {
				change.Students = map[string]*results.Student{member: {Name: role.Name, Room: change.Identity.Group}}
			}
		}
	case change.Rename != nil && len(before.Students) > 0:
		change.Students = map[string]*results.Student{change.Rename.ID: {Name: change.Rename.Name, Room: before.Identity.Group}}
	}
}

// upgradeClass adds what a class's progress did not say: how far it had been, and since when it is on its step.
func (e *Entry) upgradeClass(before *State, plan *lesson.Lesson, seq uint64) {
	if e.Change.Lesson == nil || e.Change.Lesson.Progress == nil {
		return
	}
	progress := e.Change.Lesson.Progress
	switch snapshot := e.Change.Identity != nil; {
	case snapshot && seq == 0:
		*progress = lesson.Beginning
	case snapshot && e.Change.Undo != nil:
		// The class may have been anywhere before this snapshot.
		progress.Reached = len(plan.Steps)
		progress.Again = true
		progress.Since = e.Change.Undo.Origin
	case progress.Done:
		*progress = before.Lesson.Finish()
	default:
		*progress = before.Lesson.ShowClass(progress.Step, seq)
	}
}

// upgradeHomework turns groups of one into students, who keep their rooms.
func (e *Entry) upgradeHomework(before *State) {
	change := &e.Change
	change.Students = map[string]*results.Student{}
	for i, group := range change.AddGroups {
		for _, person := range group {
			change.Students[person.ID] = &results.Student{Name: person.Name, Room: len(before.Students) + i + 1}
		}
	}
	for member, name := range change.Renamed {
		if student := change.Students[member]; student != nil {
			student.Name = name
			student.At = e.At
		}
	}
	if person := change.Rename; person != nil && before.Students[person.ID].Room != 0 {
		change.Students[person.ID] = &results.Student{Name: person.Name, At: e.At, Room: before.Students[person.ID].Room}
	}
	change.AddGroups = nil
	change.GroupCounts = nil
	change.Renamed = nil
}
