package check

import (
	"fmt"
	"iter"
	"math/rand/v2"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/engine"
)

// Suite is a game's own part of the checker, and is named on the game's line of the
// registry. It is called once for each program, with the level that the program
// plays, or "" for the assignment's own.
type Suite func(game engine.Game, level string) (Assignment, error)

// Assignment is how one game's programs are judged, and what is played on them.
type Assignment interface {
	judge.Console
	// Plan chooses the games, from the dice and never from the program. games is how
	// many follow the written ones, or 0 for the usual number.
	Plan(dice *rand.Rand, games int) Plan
}

// Staged is an Assignment whose games depend on the last stage that is asked for, which is 0 if none is.
type Staged interface {
	AtStage(stage int) (Assignment, error)
}

// Subject is a game whose programs can be checked.
type Subject interface {
	// Info has the rules that they are held to.
	Info() engine.Info
	// Open prepares to judge one program, which plays a level, or the assignment's own if that is "".
	Open(level string) (Assignment, error)
}

// Game is a built-in game with its suite, which is nil if its programs cannot be checked.
type Game struct {
	engine.Game
	Suite Suite
}

// Find looks a game up by its name.
func Find(games []Game, name string) (Game, bool) {
	for _, game := range games {
		if game.Info().Name == name {
			return game, true
		}
	}
	return Game{}, false
}

// Open prepares to judge one program.
func (g Game) Open(level string) (Assignment, error) {
	if g.Suite == nil {
		return nil, fmt.Errorf("programs that play %s cannot be checked, since the game has no cases to try on them", g.Info().Name)
	}
	return g.Suite(g.Game, level)
}

// A check runs its program at most FixedGames + spareRuns times, and a few more to
// see how it starts. A program that computes for a second before it reads anything is
// then marked within ten minutes on half a core.
const (
	// FixedGames is the most that a plan may have, unless more games or an optional stage are asked for.
	FixedGames = 175
	// spareRuns are for looking into the games that went wrong.
	spareRuns = 80
	// tangledRuns are added to those for a plan that is Tangled.
	tangledRuns = 520
)

// Plan is the fixed set of games that a mark comes from, and what their outcomes prove.
type Plan struct {
	// Written has a short case for each rule and edge, the most basic first.
	Written []judge.Case
	// Further are the longer games that follow.
	Further []judge.Case
	// Probes show how the program reads and prints.
	Probes Probes
	// Evidence has, for a rule that could hold by accident, what else must have held.
	// "Nothing happens", for one, is no achievement in a program where nothing ever does.
	Evidence map[string][]string
	// Relies has, for a rule whose cases are set up by way of other rules, those others.
	// While one of them is broken, the cases are not the ones that were meant.
	Relies map[string][]string
	// Features are the rules that a program can simply lack, as opposed to get wrong.
	Features []string
	// Editable is set if a case is still worth playing with a command taken out,
	// which in a maze would only send the player somewhere else.
	Editable bool
	// Tangled is set if the cases were not written for any rule, so that it takes a shortest
	// input to tell which rule a failure is about.
	Tangled bool
	// Samples has, for a rule, the circumstances in which the games put it to the test.
	// It must be seen to hold in half of them, however many other mistakes are in the way.
	Samples map[string][]string
	// Notes are for every report.
	Notes []string
	// Err, if set, says whether the console has failed to replay some case. The check then has no result.
	Err func() error
	// OwnMaps is set if the program rolls its boards, so that a game need not repeat.
	OwnMaps bool
	// Exhaustive is set if the games try every key from every position.
	Exhaustive bool
	// Shorter yields smaller cases that may go wrong as a trial did, the likeliest first.
	Shorter func(Trial) iter.Seq[judge.Case]
	// Conclude, if set, judges what no single step can show, once the games are over.
	Conclude func(Record)
}

// Probes are the few cases that are played before all others.
type Probes struct {
	// First is the simplest case, and Last the simplest that has a command. The input of each runs out.
	First, Last judge.Case
	// Early, if it has a set-up, gets a board even from a program that is not written as far as First's.
	Early judge.Case
	// Steady has a few simple commands, which show whether each gets one board. If there
	// are several, the first that Tells is used.
	Steady []judge.Case
	// Tells, if set, reports whether a steady game met enough on the program's map to go by.
	Tells func([]judge.Step) bool
	// Setback, if it has commands, loses a life and goes on.
	Setback judge.Case
	// KeyRule is the rule that a program breaks if it takes line breaks for commands.
	KeyRule string
	// Filler is a command that is safe to repeat when the input must not run out.
	Filler string
	// Witnesses are commands that can end any case, to draw out a board that the command
	// before did not print. There are several in case the silent command is one of them.
	Witnesses []string
}

// Record is what Plan.Conclude may learn of a check, and add to it.
type Record interface {
	// Try plays a case that counts for nothing by itself.
	Try(judge.Case) Trial
	// Passes counts the steps in which a rule held.
	Passes(rule string) int
	// Broken reports whether a rule is known to be broken.
	Broken(rule string) bool
	// Pass and Blame give a verdict on a rule.
	Pass(rule string)
	Blame(Trial, judge.Difference)
}
