package matches

import (
	"strconv"

	"gridroom/engine"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// ErrTurnOver refuses a request whose turn_id is stale.
var ErrTurnOver = draft.Refuse("that came too late: the turn that it was meant for is over")

func contestantsTable(d *draft.Draft) (*match.Table, *protocol.Error) {
	switch shown := d.State.Match; {
	case shown.Current.Index(d.By.ID) < 0:
		return nil, draft.Forbid("you are watching this match")
	case shown.Round.Phase == match.Between:
		return nil, draft.Refuse("this round is over")
	}
	return layTable(d)
}

func contestant(d *draft.Draft, id string) model.Person {
	person, _ := d.State.Match.Find(id)
	person.ID = id // The computer is on no list.
	return person
}

func parse(d *draft.Draft, text *string) (engine.Command, *protocol.Error) {
	if text == nil {
		return engine.Command{}, wire.Missing("text")
	}
	_, command, refusal := d.Games.Parse(d.State.Game, *text)
	return command, refusal
}

// tableInTurn checks that it is the asker's turn, the one that they meant, and a turn of that kind.
func tableInTurn(d *draft.Draft, request *wire.Request, phase match.Phase) (*match.Table, *protocol.Error) {
	table, refusal := contestantsTable(d)
	if refusal != nil {
		return nil, refusal
	}
	switch turn := table.Match.Turn(table.Round); {
	case request.TurnID != nil && *request.TurnID != table.Round.TurnID:
		return nil, ErrTurnOver
	case turn != d.By.ID:
		name := view.AudienceOf(d.State, "").Name(contestant(d, turn))
		return nil, draft.Refuse("it is not your turn: %s is to %s", name, table.Round.Phase)
	case table.Round.Phase != phase:
		return nil, draft.Refuse("it is your turn to %s, not to %s", table.Round.Phase, phase)
	}
	return table, nil
}

// Command is what a command does while a match is being played. It leaves the room's start position alone.
func Command(d *draft.Draft, request *wire.Request) *protocol.Error {
	command, refusal := parse(d, request.Text)
	if refusal != nil {
		return refusal
	}
	phase := match.Build
	if command.Move {
		phase = match.Run
	}
	table, refusal := tableInTurn(d, request, phase)
	if refusal != nil {
		return refusal
	}
	ruling, refusal := rule(d, table, command)
	switch {
	case ruling == nil:
	case command.Move:
		board.StepTo(d, ruling.Board, command, ruling.Events)
		table.Move(*ruling)
		record(d, table)
	default:
		build(d, table, *ruling)
	}
	return refusal
}

// build makes an edit for whoever asks.
func build(d *draft.Draft, table *match.Table, ruling match.Ruling) {
	board.StepTo(d, ruling.Board, ruling.Command, ruling.Events)
	if points := match.Points(table.Edit(d.By.ID, ruling)); points > 0 {
		d.Tell(model.Event{Type: "scored", Member: d.By, Row: &ruling.At[0], Col: &ruling.At[1], Text: strconv.Itoa(points)})
	}
	record(d, table)
}

// Pass spends the builder's turn on nothing.
func Pass(d *draft.Draft, request *wire.Request) *protocol.Error {
	table, refusal := tableInTurn(d, request, match.Build)
	if refusal == nil {
		pass(d, table)
	}
	return refusal
}

func pass(d *draft.Draft, table *match.Table) {
	d.Tell(model.Event{Type: "passed", Member: d.By})
	table.Pass(d.By.ID)
	record(d, table)
}

// buildersTable checks that the asker builds in this round, and that their choice is not for a turn that is over.
func buildersTable(d *draft.Draft, request *wire.Request) (*match.Table, *protocol.Error) {
	table, refusal := contestantsTable(d)
	switch {
	case refusal != nil:
		return nil, refusal
	case table.Match.Runner(table.Round.Number) == d.By.ID:
		return nil, draft.Forbid("the runner cannot build")
	case request.TurnID != nil && !table.Round.InTime(*request.TurnID, d.By.ID):
		return nil, ErrTurnOver
	}
	return table, nil
}

// ruleOnChoice has the referee judge a builder's edit, whoever's turn it is.
func ruleOnChoice(d *draft.Draft, table *match.Table, request *wire.Request) (*match.Ruling, *protocol.Error) {
	edit, refusal := parse(d, request.Text)
	switch {
	case refusal != nil:
		return nil, refusal
	case edit.Move:
		return nil, draft.Refuse("only an edit can be aimed")
	case request.TurnID != nil:
		edit = table.ChosenAt(*request.TurnID, edit)
	}
	return rule(d, table, edit)
}

// Aim tells a builder whether an edit is allowed now and, for one of their peeks, what it would score.
func Aim(d *draft.Draft, request *wire.Request) *protocol.Error {
	table, refusal := buildersTable(d, request)
	if refusal != nil {
		return refusal
	}
	ruling, refusal := ruleOnChoice(d, table, request)
	if ruling == nil {
		return refusal
	}
	d.Aim = &wire.Aim{}
	if added := ruling.Added(); table.Peek(d.By.ID, ruling.Command.Text, added) {
		d.Aim = &wire.Aim{Added: &added, Points: new(match.Points(added))}
	}
	if table.Round != d.State.Match.Round {
		record(d, table)
	}
	return nil
}

// Plan chooses a builder's edit, or without one a pass. It is played at once if the wave is waiting for them.
func Plan(d *draft.Draft, request *wire.Request) *protocol.Error {
	table, refusal := buildersTable(d, request)
	if refusal != nil {
		return refusal
	}
	if table.Round.WaveAt == 0 {
		return draft.Refuse("there is no more building in this round")
	}
	var plan match.Plan
	var ruling *match.Ruling
	if request.Text != nil {
		if ruling, refusal = ruleOnChoice(d, table, request); ruling == nil {
			return refusal
		}
		plan.Command = ruling.Command.Text
	}
	switch {
	case !table.Round.Awaits(d.By.ID):
		table.Plan(d.By.ID, plan)
		record(d, table)
	case ruling == nil:
		pass(d, table)
	default:
		build(d, table, *ruling)
	}
	return nil
}
