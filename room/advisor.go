package room

import (
	"context"
	"runtime"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/feed"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/wire"
)

const (
	searchTimeout = 2 * time.Second
	// A room rests between searches for searchRest times as long as the last one
	// took, so that none keeps the solver from the others. Outlooks wait for
	// outlookGap as well.
	searchRest = 4
	outlookGap = 150 * time.Millisecond
)

// searchPlaces leaves most cores to the rooms' moves.
func searchPlaces() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// advisor runs the solver for a room, off the replica's goroutine.
type advisor struct {
	// hints are accepted requests whose acks wait for a solution.
	hints []answer
	// latest is the last search begun, and rested is when another may be.
	latest *search
	rested time.Time
	// due is when a search that is needed may begin, or zero.
	due    time.Time
	cancel context.CancelFunc
}

// search is the solver's work on one position.
type search struct {
	// line is the change that made the position, and seq the room's at the time.
	line, seq uint64
	// secret is set if the solution depends on what the game hides.
	secret bool
	// hints is how many were waiting when it began.
	hints    int
	done     bool
	outdated bool
	solution engine.Solution
}

// forget is for when change numbers no longer mean what they did.
func (a *advisor) forget() {
	if a.latest != nil {
		a.latest.outdated = true
	}
}

// advise hands out the solution to the position, or starts on it if it is wanted.
func (r *replica) advise(now time.Time) {
	a := &r.advisor
	a.due = time.Time{}
	switch latest := a.latest; {
	case latest != nil && !latest.done:
	case latest != nil && !latest.outdated && latest.line == r.state.Line.At:
		r.giveHints(latest, len(a.hints))
		for _, session := range r.outlookReaders() {
			if session.outlook != latest {
				session.outlook = latest
				session.viewer.Set(feed.Outlook, wire.Encode(wire.Outlook{
					Seq: latest.seq, Winnable: latest.solution.Verdict, Moves: len(latest.solution.Moves), Reason: latest.solution.Reason,
				}))
			}
		}
	case len(a.hints) > 0:
		r.searchAt(a.rested, now)
	case len(r.outlookReaders()) > 0:
		r.searchAt(a.rested.Add(outlookGap), now)
	}
}

// outlookReaders are the hosts and editors here who asked for outlooks and may have them.
func (r *replica) outlookReaders() []*Session {
	if r.state.Game.Status != engine.Playing {
		return nil
	}
	var readers []*Session
	for id := range r.state.Roles {
		if member := r.roster.local[id]; member != nil && (!r.state.Game.HasSecrets() || r.state.MaySeeSecrets(id)) {
			for _, session := range member.sessions {
				if session.wantsOutlook && session.viewsAs != "" {
					readers = append(readers, session)
				}
			}
		}
	}
	return readers
}

func (r *replica) searchAt(due, now time.Time) {
	a := &r.advisor
	if now.Before(due) {
		a.due = due
		return
	}
	position := r.state.Game
	begun := &search{line: r.state.Line.At, seq: r.point.Seq, secret: position.HasSecrets(), hints: len(a.hints)}
	ctx, cancel := context.WithCancel(r.node.background)
	a.latest, a.cancel = begun, cancel
	r.node.running.Go(func() {
		defer cancel()
		solution, took := r.node.solve(ctx, position)
		r.inbox.chore(func() {
			begun.solution, begun.done, a.rested = solution, true, time.Now().Add(searchRest*took)
			r.giveHints(begun, begun.hints) // Even if play has moved on, or they might wait for ever.
		})
	})
}

// giveHints answers the first few hints, by each asker's rights now.
func (r *replica) giveHints(from *search, count int) {
	for _, hint := range r.advisor.hints[:count] {
		if from.secret && !r.state.MaySeeSecrets(hint.request.session.viewsAs) {
			hint.request.refuse(rules.ErrSecretHint)
			continue
		}
		solution := from.solution
		hint.request.answer(wire.Ack{
			ID: hint.request.ID, Seq: hint.seq, Hint: &wire.Hint{Winnable: solution.Verdict, Moves: solution.Moves, Reason: solution.Reason},
		})
	}
	r.advisor.hints = r.advisor.hints[count:]
}

func (r *replica) stopAdvising() {
	if r.advisor.cancel != nil {
		r.advisor.cancel()
	}
	for _, hint := range r.advisor.hints {
		hint.request.refuse(r.ended)
	}
}

func (n *Node) solve(ctx context.Context, position engine.State) (solution engine.Solution, took time.Duration) {
	solution = engine.Solution{Verdict: engine.GaveUp, Reason: "the solver could not work on this board"}
	select {
	case n.searches <- struct{}{}:
		defer func() { <-n.searches }()
	case <-ctx.Done():
		return solution, 0
	}
	ctx, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	started := time.Now()
	_ = n.guard(func() *Error { // The solution above stands for any failure.
		game, refusal := n.games.Find(position.Game)
		if refusal == nil {
			solution = game.Solve(ctx, position)
		}
		return refusal
	})
	return solution, time.Since(started)
}
