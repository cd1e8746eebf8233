package match

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"gridroom/engine"
)

// withBuilder changes what a round remembers of a builder, in a map of the round's own.
func (r *Round) withBuilder(id string, change func(*Builder)) {
	builders := make(map[string]Builder, len(r.Builders)+1)
	maps.Copy(builders, r.Builders)
	builder := builders[id]
	change(&builder)
	builders[id] = builder
	r.Builders = builders
}

// Plan keeps a builder's choice for the next wave, in place of any earlier one.
func (t *Table) Plan(builder string, plan Plan) {
	r := *t.Round
	r.withBuilder(builder, func(b *Builder) {
		b.Plan = &plan
		b.Dozing = false
	})
	t.Round = &r
}

// Peek reports whether a builder may be told what an edit adds, and if so spends one of their peeks.
// Asking again about the same edit with the same answer is free, so that a resend loses nothing.
func (t *Table) Peek(builder, command string, added int) bool {
	was := t.Round.Builders[builder]
	if was.Peek != nil && was.Peek.Command == command && *was.Peek.Added == added {
		return true
	}
	if was.Peeked >= Peeks {
		return false
	}
	r := *t.Round
	r.withBuilder(builder, func(b *Builder) {
		b.Peek = &Plan{Command: command, Added: &added}
		b.Peeked++
	})
	t.Round = &r
	return true
}

// InTime reports whether a choice that a builder made during some turn is still for their next.
func (r *Round) InTime(turn uint64, builder string) bool {
	return turn >= r.Builders[builder].Since && turn <= r.TurnID
}

// ChosenAt is an edit that was chosen during some turn, as it must read now.
func (t *Table) ChosenAt(turn uint64, edit engine.Command) engine.Command {
	r := t.Round
	// Only moves carry an edit along, and the first of those since the last wave was turn RunFrom.
	for move := range r.Moves - r.MovesAtWave {
		if r.RunFrom+uint64(move) >= turn {
			edit = t.Referee.rules.Carried(t.Board, edit)
		}
	}
	return edit
}

func (t *Table) carryPlans(r *Round) {
	carried := func(plan *Plan) *Plan {
		if plan == nil || plan.Command == "" {
			return plan
		}
		edit, err := t.Referee.game.Parse(plan.Command)
		if err != nil {
			return plan
		}
		return &Plan{Command: t.Referee.rules.Carried(t.Board, edit).Text, Added: plan.Added}
	}
	builders := make(map[string]Builder, len(r.Builders))
	for id, builder := range r.Builders {
		builder.Plan = carried(builder.Plan)
		builder.Peek = carried(builder.Peek)
		builders[id] = builder
	}
	r.Builders = builders
}

// openWave lines up the builders who have chosen, and behind them those who are worth waiting for.
func (t *Table) openWave(r Round) {
	var ready, late []string
	// The runner does not wait while builders look for an edit that is not there. The last steps of the way are out of bounds.
	futile := r.Barren || r.Route != "" && len(r.Route) <= SafeZone+1
	for _, id := range t.Match.Builders(&r) {
		switch builder := r.Builders[id]; {
		case builder.Plan != nil || id == Computer:
			ready = append(ready, id)
		case !futile && !builder.Dozing && !t.isGone(id):
			late = append(late, id)
		}
	}
	r.Waiting = slices.Concat(ready, late)
	t.nextBuilder(r, editClock)
}

// Planned is the choice of the builder who has the turn, if they made it earlier.
func (r *Round) Planned() *Plan {
	if r.Phase != Build {
		return nil
	}
	return r.Builders[r.Waiting[0]].Plan
}

// Unscored lists the planned edits of the wave under way that the referee has yet to score, by builder.
func (t *Table) Unscored() map[string]string {
	edits := map[string]string{}
	for _, id := range t.Round.Waiting {
		if plan := t.Round.Builders[id].Plan; plan != nil && plan.Command != "" && plan.Added == nil {
			edits[id] = plan.Command
		}
	}
	return edits
}

// Score fixes what each planned edit adds, which is what it would add alone, so that the order in which they land
// costs nobody anything. The best then lands first.
func (t *Table) Score(added map[string]int) {
	r := *t.Round
	for id, moves := range added {
		r.withBuilder(id, func(b *Builder) { b.Plan = &Plan{Command: b.Plan.Command, Added: &moves} })
	}
	planners := slices.IndexFunc(r.Waiting, func(id string) bool { return r.Builders[id].Plan == nil })
	if planners < 0 {
		planners = len(r.Waiting)
	}
	r.Waiting = slices.Clone(r.Waiting)
	slices.SortStableFunc(r.Waiting[:planners], func(a, b string) int { return cmp.Compare(added[b], added[a]) })
	t.Round = &r
}

// Edit plays an edit that the referee has allowed, for a builder whom the wave awaits. It returns the moves that
// the builder is credited with: those of their plan if that was scored, or else those that it adds now.
func (t *Table) Edit(builder string, ruling Ruling) (added int) {
	r := *t.Round
	added = ruling.Added()
	if plan := r.Builders[builder].Plan; plan != nil && plan.Added != nil && plan.Command == ruling.Command.Text {
		added = *plan.Added
	}
	t.adopt(&r, ruling)
	t.spend(r, Built{By: builder, At: &ruling.At, Added: added}, false)
	return added
}

// adopt puts up an edited board. One that leaves the way as it was leaves Best too, or a round's result would show only its last steps.
func (t *Table) adopt(r *Round, edit Ruling) {
	if route := edit.Moves.String(); route != r.Route {
		r.Route, r.Best = route, t.Referee.walk(edit.Board, route)
	}
	t.Board = edit.Board
}

// Miss spends a builder's turn on a scored plan that can no longer land, and returns the moves that they are
// credited with. If only another edit of the wave is in its way, it keeps what it would have added alone.
func (t *Table) Miss(builder string) (added int) {
	added = *t.Round.Builders[builder].Plan.Added
	t.spend(*t.Round, Built{By: builder, Added: added, Missed: true}, false)
	return added
}

// Pass spends a builder's turn on nothing.
func (t *Table) Pass(builder string) { t.spend(*t.Round, Built{By: builder}, false) }

func (t *Table) spend(r Round, built Built, timedOut bool) {
	built.Move = r.Moves
	r.Builds = append(slices.Clip(r.Builds), built)
	hadTurn := r.Waiting[0] == built.By
	r.Waiting = slices.DeleteFunc(slices.Clone(r.Waiting), func(id string) bool { return id == built.By })
	since := r.TurnID
	if hadTurn {
		since++
	}
	r.withBuilder(built.By, func(b *Builder) { *b = Builder{Peeked: b.Peeked, Since: since, Dozing: timedOut} })
	switch {
	case !hadTurn:
		t.Round = &r
	case timedOut:
		// Those behind could have chosen all that time.
		t.nextBuilder(r, lastCallClock)
	default:
		t.nextBuilder(r, editClock)
	}
}

// nextBuilder gives the turn to the first who waits, or else back to the runner.
func (t *Table) nextBuilder(r Round, clock time.Duration) {
	if len(r.Waiting) > 0 {
		t.hand(Build, r, clock)
		return
	}
	r.Waiting = nil
	r.Waves++
	r.WaveAt = r.Moves + MovesPerWave
	if r.Waves == MaxWaves {
		r.WaveAt = 0
	}
	r.RunFrom, r.MovesAtWave = r.TurnID+1, r.Moves
	r.Door, r.Barren = nil, false
	r.DoorDue = t.Match.Fresh && r.WaveAt != 0
	t.hand(Run, r, moveClock)
}
