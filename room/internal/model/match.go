package model

import (
	"cmp"
	"errors"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/match"
)

// Contest is what a room shows in place of ordinary play: a lobby, a match, or
// the scores of one that is over. It is zero when there is none of these.
type Contest struct {
	Lobby *Lobby
	// Match and Round are both set or both nil.
	Match *match.Match
	Round *match.Round
	// Before is the position that the match interrupted. It comes back afterwards, with its Past.
	Before engine.State
	Past   Past
}

// Past is how a position came about.
type Past struct {
	Undo   UndoChain `json:"line"`
	Course Course    `json:"course,omitzero"`
}

// Lobby is a call to gather for a match.
type Lobby struct {
	// ID is the number of the change that opened it.
	ID uint64 `json:"id"`
}

// ContestChange turns one Contest into the next. An absent field changes nothing.
type ContestChange struct {
	// Clear makes it start from no contest.
	Clear  bool         `json:"clear,omitempty"`
	Lobby  *Lobby       `json:"lobby,omitempty"`
	Match  *match.Match `json:"match,omitempty"`
	Round  *match.Round `json:"round,omitempty"`
	Before *BoardChange `json:"before,omitempty"`
	Past   *Past        `json:"past,omitempty"`
}

// Shown reports whether there is a lobby, a match or a match's result.
func (c Contest) Shown() bool { return c.Lobby != nil || c.Match != nil }

// Playing reports whether a match is under way.
func (c Contest) Playing() bool { return c.Match != nil && !c.Match.Over }

// Find returns a contestant.
func (c Contest) Find(member string) (Person, bool) {
	if c.Match == nil || c.Match.Index(member) < 0 {
		return Person{}, false
	}
	return Person(c.Match.Contestants[c.Match.Index(member)]), true
}

func (c Contest) whole() *ContestChange {
	if !c.Shown() {
		return nil
	}
	whole := &ContestChange{Lobby: c.Lobby, Match: c.Match, Round: c.Round}
	if c.Playing() {
		whole.Before, whole.Past = DiffBoard(engine.State{}, c.Before), &c.Past
	}
	return whole
}

func (c *ContestChange) apply(contest *Contest) error {
	if c == nil {
		return nil
	}
	if c.Clear {
		*contest = Contest{}
	}
	contest.Lobby, contest.Match, contest.Round = cmp.Or(c.Lobby, contest.Lobby), cmp.Or(c.Match, contest.Match), cmp.Or(c.Round, contest.Round)
	replace(&contest.Past, c.Past)
	if err := c.Before.apply(&contest.Before); err != nil {
		return err
	}
	if contest.Match != nil && !contest.Match.Fits(contest.Round) || contest.Playing() && contest.Before.Game == "" {
		return errors.New("the match lacks its round or the board before it")
	}
	return nil
}

func (c *Contest) rename(person Person) {
	c.mapPeople(func(contestant Person) Person {
		if contestant.ID == person.ID {
			return person
		}
		return contestant
	})
}

func (c *Contest) mapPeople(replace func(Person) Person) {
	if c.Match == nil {
		return
	}
	replaced := *c.Match
	replaced.Contestants = slices.Clone(replaced.Contestants)
	for i, contestant := range replaced.Contestants {
		replaced.Contestants[i] = match.Contestant(replace(Person(contestant)))
	}
	c.Match = &replaced
}
