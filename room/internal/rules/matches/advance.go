package matches

import (
	"context"
	"math/rand/v2"
	"strconv"
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
)

// Due is when a match next moves on by itself. That is at once if the turn needs no person, or the runner has
// come back, and otherwise when the runner has been missed or the clock runs out.
func Due(state *model.State, roster draft.Roster, now clock.Moment) time.Time {
	if !state.Match.Playing() {
		return time.Time{}
	}
	round := state.Match.Round
	turn := state.Match.Current.Turn(round)
	since, away := roster.AwaySince(turn)
	switch missed, ends := since.Add(match.Notice), now.SteadyAt(round.Deadline); {
	case state.Removed[turn], turn == match.Computer, round.Planned() != nil, round.NeedsDoor(), round.Away && !away:
		return now.SteadyAt(0)
	case round.Deadline == 0:
		return time.Time{}
	case round.Phase == match.Run && away && !round.Away && missed.Before(ends):
		return missed
	default:
		return ends
	}
}

// Advance does what is due.
func Advance(d *draft.Draft) {
	table, refusal := layTable(d)
	if refusal != nil {
		Drop(d)
		return
	}
	round := table.Round
	if round.Away {
		d.FreshRoster() // Or two nodes that disagree about the runner would keep correcting each other.
	}
	switch turn := table.Match.Turn(round); {
	case d.State.Removed[turn] && round.Phase == match.Build:
		d.By = model.Person{ID: turn}
		pass(d, table)
	case d.State.Removed[turn]:
		expire(d, table)
	case turn == match.Computer:
		buildAsComputer(d, table)
	case round.Planned() != nil:
		landPlan(d, table)
	case round.NeedsDoor():
		openDoor(d, table)
	case table.NoteRunner():
		record(d, table)
	case table.Now < round.Deadline:
		// The other nodes have just said where the runner is.
	case table.Renew():
		record(d, table)
	case round.Phase == match.Between:
		goOn(d, table)
	default:
		expire(d, table)
	}
}

func expire(d *draft.Draft, table *match.Table) {
	if table.Round.Phase == match.Build {
		d.Tell(model.Event{Type: "passed", Member: contestant(d, table.Match.Turn(table.Round))})
	}
	table.Expire()
	record(d, table)
}

// goOn follows a round's result with the next round, or the podium.
func goOn(d *draft.Draft, table *match.Table) {
	if !table.HasNextRound() {
		table.Finish()
	} else if course, found := nextCourse(d, table, table.Match.ID, table.Round.Number); found {
		table.Begin(course)
	} else {
		return
	}
	record(d, table)
}

// landPlan plays what the builder who has the turn chose earlier. The first of a wave scores them all.
func landPlan(d *draft.Draft, table *match.Table) {
	if edits := table.Unscored(); len(edits) > 0 {
		referee, position, route := table.Referee, table.Board, table.Round.Route
		search := func(ctx context.Context, _ *rand.Rand) map[string]int {
			return referee.Weigh(ctx, position, route, edits)
		}
		added, found := await(d, false, search, "weigh", edits, route, model.Fingerprint(position))
		if !found {
			return
		}
		table.Score(added)
	}
	d.By = contestant(d, table.Match.Turn(table.Round))
	text := table.Round.Planned().Command
	if text == "" {
		pass(d, table)
		return
	}
	var ruling *match.Ruling
	edit, refusal := parse(d, &text)
	if refusal == nil {
		ruling, refusal = rule(d, table, edit)
	}
	switch {
	case ruling != nil:
		build(d, table, *ruling)
	case refusal != nil:
		d.Tell(model.Event{Type: "missed", Member: d.By, Text: refusal.Message})
		if points := match.Points(table.Miss(d.By.ID)); points > 0 {
			d.Tell(model.Event{Type: "scored", Member: d.By, Text: strconv.Itoa(points)})
		}
		record(d, table)
	}
}

func buildAsComputer(d *draft.Draft, table *match.Table) {
	referee, position, round, skill := table.Referee, table.Board, table.Round, table.Match.Computer
	search := func(ctx context.Context, dice *rand.Rand) *match.Ruling {
		return referee.Choose(ctx, position, round, skill, dice)
	}
	ruling, found := await(d, skill == match.Hard, search, "build", skill, d.Code, round.TurnID, round.Route, model.Fingerprint(position))
	if !found {
		return
	}
	d.By = model.Person{ID: match.Computer}
	if ruling == nil {
		pass(d, table)
	} else {
		build(d, table, *ruling)
	}
}

// openDoor runs beside the runner, whose every move makes it look again, and so holds nobody up.
func openDoor(d *draft.Draft, table *match.Table) {
	referee, position, round := table.Referee, table.Board, table.Round
	search := func(ctx context.Context, dice *rand.Rand) match.Prospect {
		return referee.LookAhead(ctx, position, round, dice)
	}
	next, found := await(d, false, search, "door", round.TurnID, round.Route, model.Fingerprint(position))
	if !found {
		return
	}
	if door := next.Door; door != nil {
		d.By = model.Person{ID: match.Doorkeeper}
		board.StepTo(d, door.Board, door.Command, door.Events)
	}
	table.Open(next)
	record(d, table)
}
