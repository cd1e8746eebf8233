package draft

import (
	"context"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/model"
)

// Facts are what a decision knows beyond the room's state.
//
// Some take a call to the store or a search, so they start out missing. A rule
// that asks for one of those gets an empty answer, and the draft's Needs name it.
// The caller then throws the decision away, fetches the fact and decides again.
type Facts struct {
	// Roster may lack those who have just joined another node, until RosterIsFresh.
	Roster        Roster
	RosterIsFresh bool
	// Votes are the open poll's ballots by member, or nil until fetched.
	Votes map[string]string
	// States are earlier ones, by change. A nil one is no longer in the history.
	States map[uint64]*model.State
	// Unused are members whose places in a homework may be given away, or nil until fetched.
	Unused []string
	// Found holds the results of searches, by key.
	Found map[string]any
	// Space is how many more bytes this class's groups may store.
	Space int64
}

// Roster is who is connected to any node, as far as this one has heard.
type Roster interface {
	Find(member string) (model.Person, bool)
	// Class lists who is present, projectors apart, in a stable order.
	Class() []model.Person
	// AwaySince says since when a member has been missed, unless they are present.
	// A projector does not stand in for its member.
	AwaySince(member string) (since time.Time, away bool)
	// LongestAway is the earliest AwaySince among some people, unless all are present.
	LongestAway([]model.Person) (since time.Time, away bool)
	// JoinedAfter lists those known to have become members after a moment in Unix milliseconds.
	JoinedAfter(moment int64) []string
	// JoinedAt is when one did, or 0 if this node has not seen their token.
	JoinedAt(member string) int64
	Count() int
}

// Needs are the facts that a decision asked for and lacked.
type Needs struct {
	FreshRoster, Votes, Unused bool
	State                      *uint64
	Search                     *Search
}

// Search is slow, pure work, which runs while the room goes on. Its key must
// determine its result, because all who give that key share it.
type Search struct {
	Key string
	// Run must return soon after ctx ends, and may be called a second time.
	Run func(ctx context.Context) any
	// Long marks one that is known not to be quick, so that it delays none that are.
	Long bool
	// Program marks a run of a lecturer's program, which keeps its own time limits. Its result is not shared.
	Program bool
}

// Solving is the search whose result is a position's engine.Solution.
func Solving(game engine.Game, position engine.State) Search {
	return Search{
		Key: "solve " + model.Fingerprint(position),
		Run: func(ctx context.Context) any { return engine.Solve(ctx, game, position) },
	}
}

// Await returns a search's result, or else makes the decision wait for it. Anything
// that may be too slow for the room's own goroutine goes through here.
func (d *Draft) Await(search Search) (result any, found bool) {
	result, found = d.Facts.Found[search.Key]
	if !found && d.Needs.Search == nil {
		d.Needs.Search = &search
	}
	return result, found
}

// AwaitProgram is an engine.Await. Through it, a rule calls a lecturer's program as it would any game.
func (d *Draft) AwaitProgram(key string, work func() any) (result any, found bool) {
	return d.Await(Search{Key: key, Run: func(context.Context) any { return work() }, Program: true})
}

// Present returns a member who is connected, and not only by a projector. It asks the other nodes before it says no.
func (d *Draft) Present(member string) (model.Person, bool) {
	person, _ := d.Facts.Roster.Find(member)
	_, away := d.Facts.Roster.AwaySince(member)
	if away {
		d.FreshRoster()
	}
	return person, !away
}

// FreshRoster is the roster once the other nodes have been asked who is with them.
func (d *Draft) FreshRoster() Roster {
	d.Needs.FreshRoster = !d.Facts.RosterIsFresh
	return d.Facts.Roster
}

// Everyone lists who is present on any node, projectors apart.
func (d *Draft) Everyone() []model.Person { return d.FreshRoster().Class() }

// Votes returns the open poll's ballots by member. It also makes the decision's change conditional on no vote following it.
func (d *Draft) Votes() map[string]string {
	d.Needs.Votes = d.Facts.Votes == nil
	return d.Facts.Votes
}

// StateAt returns the room as it was after a change, if its history still reaches that far.
func (d *Draft) StateAt(seq uint64) (state *model.State, kept bool) {
	state, fetched := d.Facts.States[seq]
	if !fetched {
		d.Needs.State = &seq
	}
	return state, state != nil
}

// UnusedPlaces lists some students of a homework who are away and have never done anything in their rooms.
func (d *Draft) UnusedPlaces() []string {
	d.FreshRoster()
	d.Needs.Unused = d.Facts.Unused == nil
	return d.Facts.Unused
}
