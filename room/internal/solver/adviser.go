package solver

import (
	"slices"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/feed"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Nobody waits for an outlook, so a room rests before each: for outlookGap, and
// for outlookRest times as long as its last search took.
const (
	outlookRest = 4
	outlookGap  = 150 * time.Millisecond
)

// Adviser gives one room's hints and outlooks. It belongs to the room's goroutine.
type Adviser struct {
	Pool  *Pool
	Games catalog.Games
	// Room is whose turn the searches take.
	Room string
	// Wake asks, from any goroutine, for Advise to be called again.
	Wake func()

	hints []Hint
	// latest is the last search begun, and rested is when the next outlook may be.
	latest *advice
	rested time.Time
	// hard is set if the last search was too long for the quick lane.
	hard bool
	// told is who has the latest outlook, and has been entitled to it ever since.
	told []*feed.Viewer
}

// Hint is an accepted request whose ack waits for a solution.
type Hint struct {
	// Member is whose rights the asker has, or empty for a spectator's.
	Member string
	Answer func(*wire.Hint)
	Refuse func(*protocol.Error)
}

// advice is the search of one position.
type advice struct {
	// at is the change that made the position.
	at uint64
	// secret is set if the solution depends on what the game hides.
	secret bool
	// hints is how many were waiting when it began.
	hints    int
	outdated bool
	// ticket is nil once the solution is in.
	ticket   *Ticket
	solution engine.Solution
}

var noSolution = engine.Solution{Verdict: engine.GaveUp, Reason: "the solver could not work on this board"}

// Ask adds a hint, which a later Advise or Stop answers.
func (a *Adviser) Ask(hint Hint) { a.hints = append(a.hints, hint) }

// Forget is for when change numbers no longer mean what they did.
func (a *Adviser) Forget() {
	if a.latest != nil {
		a.latest.outdated = true
	}
}

// Advise hands out the solution to the room's position at seq, or starts on it
// if it is wanted. Readers are those who asked for outlooks and may have this
// one. It returns when to call again at the latest, or zero.
func (a *Adviser) Advise(state *model.State, seq uint64, readers []*feed.Viewer, now time.Time) (due time.Time) {
	if len(readers) > 0 && a.Games.Require(state.Game, engine.Solving) != nil {
		readers = nil // A game with no solver has no outlook.
	}
	a.told = slices.DeleteFunc(a.told, func(viewer *feed.Viewer) bool { return !slices.Contains(readers, viewer) })
	a.collect(state, now)
	switch latest := a.latest; {
	case latest != nil && latest.ticket != nil:
		if latest.hints == 0 && len(a.hints) > 0 {
			defer latest.ticket.Cancel() // A hint does not wait in an outlook's place.
			a.begin(state)
		}
	case latest != nil && !latest.outdated && latest.at == state.Undo.At:
		a.giveHints(state, len(a.hints))
		a.giveOutlooks(seq, readers)
	case len(a.hints) > 0 || len(readers) > 0 && !now.Before(a.rested):
		a.begin(state)
	case len(readers) > 0:
		a.told = nil
		return a.rested
	}
	return time.Time{}
}

func (a *Adviser) begin(state *model.State) {
	a.latest = &advice{at: state.Undo.At, secret: state.Game.HasSecrets(), hints: len(a.hints), solution: noSolution}
	a.told = nil
	if game, refusal := a.Games.Find(state.Game.Game); refusal == nil {
		search := draft.Solving(game, state.Game)
		search.Long = a.hard && len(a.hints) == 0 // Or a class's hard boards would keep both lanes busy.
		a.latest.ticket = a.Pool.Start(a.Room, search, len(a.hints) > 0, a.Wake)
	}
	if a.latest.ticket == nil || a.latest.ticket.Done() {
		a.Wake()
	}
}

// collect takes in a search that has ended.
func (a *Adviser) collect(state *model.State, now time.Time) {
	latest := a.latest
	if latest == nil || latest.ticket == nil || !latest.ticket.Done() {
		return
	}
	if solution, solved := latest.ticket.Result().(engine.Solution); solved {
		latest.solution = solution
	}
	a.hard = latest.ticket.job.took > laneLimits[0]
	a.rested, latest.ticket = now.Add(outlookGap+outlookRest*latest.ticket.job.took), nil
	a.giveHints(state, latest.hints) // Even if play has moved on, or they might wait for ever.
}

// giveHints answers the first few hints, by each asker's rights now.
func (a *Adviser) giveHints(state *model.State, count int) {
	solution := a.latest.solution
	for _, hint := range a.hints[:count] {
		if a.latest.secret && !state.MaySeeSecrets(hint.Member) {
			hint.Refuse(board.ErrSecretHint)
		} else {
			hint.Answer(&wire.Hint{Winnable: solution.Verdict, Moves: solution.Moves.String(), Reason: solution.Reason})
		}
	}
	a.hints = a.hints[count:]
}

func (a *Adviser) giveOutlooks(seq uint64, readers []*feed.Viewer) {
	if len(a.told) == len(readers) {
		return
	}
	solution := a.latest.solution
	outlook := wire.Encode(wire.Outlook{Seq: seq, Winnable: solution.Verdict, Moves: len(solution.Moves), Reason: solution.Reason})
	for _, reader := range readers {
		if !slices.Contains(a.told, reader) {
			a.told = append(a.told, reader)
			reader.Set(feed.Outlook, outlook)
		}
	}
}

// Stop refuses the hints that are waiting.
func (a *Adviser) Stop(why *protocol.Error) {
	if a.latest != nil && a.latest.ticket != nil {
		a.latest.ticket.Cancel()
	}
	for _, hint := range a.hints {
		hint.Refuse(why)
	}
}
