package model

import (
	"cmp"
	"errors"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/match"
)

// MatchState is what a room shows in place of ordinary play: a lobby, a match, or
// the scores of one that is over. It is zero when there is none of these.
type MatchState struct {
	Lobby *Lobby
	// Lineup outlasts a lobby and its match, so that a rematch has the same.
	Lineup *Lineup
	// Current and Round are both set or both nil.
	Current *match.Match
	Round   *match.Round
	// Before is the position that the match interrupted. It comes back afterwards, with its Past.
	Before engine.State
	Past   Past
}

// Past is how a position came about.
type Past struct {
	Undo      UndoChain `json:"line"`
	Backstory Backstory `json:"course,omitzero"`
}

// Lobby is a call to gather for a match.
type Lobby struct {
	// ID is the number of the change that opened it.
	ID uint64 `json:"id"`
}

// Lineup is what a host has chosen for the next match. Pages show it, and say who plays when they start one.
type Lineup struct {
	// Plays says of some members whether they play. Others do if there is space.
	Plays map[string]bool `json:"plays,omitempty"`
	// SameBoard plays the room's own board in every round.
	SameBoard bool `json:"same_board,omitempty"`
}

// MatchChange turns one MatchState into the next. An absent field changes nothing.
type MatchChange struct {
	// Clear makes it start from no lobby or match.
	Clear  bool         `json:"clear,omitempty"`
	Lobby  *Lobby       `json:"lobby,omitempty"`
	Lineup *Lineup      `json:"lineup,omitempty"`
	Match  *match.Match `json:"match,omitempty"`
	// Round is a whole round, and More what Round.Since leaves of one that goes on.
	Round *match.Round `json:"round,omitempty"`
	More  *match.Round `json:"more,omitempty"`
	// Before is the board that the match interrupted, and Past is how that came about.
	Before *BoardChange `json:"before,omitempty"`
	Past   *Past        `json:"past,omitempty"`
}

// Shown reports whether there is a lobby, a match or a match's result.
func (c MatchState) Shown() bool { return c.Lobby != nil || c.Current != nil }

// Playing reports whether a match is under way.
func (c MatchState) Playing() bool { return c.Current != nil && !c.Current.Over }

// Find returns a contestant.
func (c MatchState) Find(member string) (Person, bool) {
	if c.Current == nil || c.Current.Index(member) < 0 {
		return Person{}, false
	}
	return Person(c.Current.Contestants[c.Current.Index(member)]), true
}

func (c MatchState) whole() *MatchChange {
	if !c.Shown() {
		return nil
	}
	whole := &MatchChange{Lobby: c.Lobby, Lineup: c.Lineup, Match: c.Current, Round: c.Round}
	if c.Playing() {
		whole.Before, whole.Past = DiffBoard(engine.State{}, c.Before), &c.Past
	}
	return whole
}

func (c *MatchChange) apply(state *MatchState) error {
	if c == nil {
		return nil
	}
	if c.Clear {
		*state = MatchState{}
	}
	state.Lobby = cmp.Or(c.Lobby, state.Lobby)
	state.Lineup = cmp.Or(c.Lineup, state.Lineup)
	state.Current = cmp.Or(c.Match, state.Current)
	state.Round = cmp.Or(c.Round, state.Round)
	if c.More != nil && state.Round != nil {
		state.Round = state.Round.Then(*c.More)
	}
	replace(&state.Past, c.Past)
	if err := c.Before.apply(&state.Before); err != nil {
		return err
	}
	if state.Current != nil && !state.Current.Fits(state.Round) || state.Playing() && state.Before.Game == "" {
		return errors.New("the match lacks its round or the board before it")
	}
	return nil
}

func (c *MatchState) rename(person Person) {
	c.mapPeople(func(contestant Person) Person {
		if contestant.ID == person.ID {
			return person
		}
		return contestant
	})
}

func (c *MatchState) mapPeople(replace func(Person) Person) {
	if c.Current == nil {
		return
	}
	replaced := *c.Current
	replaced.Contestants = slices.Clone(replaced.Contestants)
	for i, contestant := range replaced.Contestants {
		replaced.Contestants[i] = match.Contestant(replace(Person(contestant)))
	}
	c.Current = &replaced
}
