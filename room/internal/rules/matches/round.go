package matches

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// layTable lays out the room's match for the package that knows its rules.
func layTable(d *draft.Draft) (*match.Table, *protocol.Error) {
	game, refusal := d.Games.Find(d.State.Start.Game)
	if refusal != nil {
		return nil, refusal
	}
	referee, ok := match.NewReferee(game)
	if !ok {
		return nil, draft.Refuse("%s cannot be played as a match", game.Info().Title)
	}
	return &match.Table{
		Referee: referee, Match: d.State.Match.Current, Round: d.State.Match.Round,
		Board: d.State.Game, Start: d.State.Start, Now: d.Now.Wall,
		Away: func(member string) bool {
			_, present := d.Present(member)
			return !present
		},
	}, nil
}

// record makes the change that leaves the room as the table is, and tells of any round or match that began or ended.
func record(d *draft.Draft, table *match.Table) {
	was, change := d.State.Match, d.Change()
	if change.Match == nil {
		change.Match = &model.MatchChange{}
	}
	if table.Match != was.Current {
		change.Match.Match = table.Match
	}
	change.Match.Round = table.Round

	runner := model.Person(table.Match.Contestants[table.Round.Number-1])
	switch {
	case table.Match.Over:
		board.PutBack(d, was.Before, was.Past)
		ending := "match_ended"
		if table.Match.Stopped {
			ending = "match_stopped"
		}
		d.Tell(model.Event{Type: ending})
	case !was.Playing() || table.Round.Number != was.Round.Number:
		board.BeginGame(d, table.Board)
		d.Tell(model.Event{Type: "round_started", Member: runner})
	case table.Match != was.Current:
		outcome := table.Match.Results[table.Round.Number-1].Outcome
		d.Tell(model.Event{Type: "round_ended", Member: runner, Text: string(outcome)})
	}
}

func shortest(d *draft.Draft, referee match.Referee, position engine.State) (engine.Solution, bool) {
	result, found := d.Await(draft.Search{
		Key: "par " + model.Fingerprint(position),
		Run: func(ctx context.Context) any { return referee.Shortest(ctx, position) },
	})
	solution, _ := result.(engine.Solution)
	return solution, found
}

// rule has the referee judge a command. The ruling is nil if it is refused or waits for a search.
func rule(d *draft.Draft, table *match.Table, command engine.Command) (*match.Ruling, *protocol.Error) {
	ruling, err := table.Referee.Try(table.Board, table.Round.Route, command)
	if err == nil && ruling.Verdict == "" {
		solution, found := shortest(d, table.Referee, ruling.Board)
		if !found {
			return nil, nil
		}
		ruling, err = ruling.Settled(solution)
	}
	if err != nil {
		return nil, catalog.Refusal(err)
	}
	return &ruling, nil
}

// matchCommand reads a contestant's command, and lays out the table for it.
func matchCommand(d *draft.Draft, request *wire.Request) (*match.Table, engine.Command, *protocol.Error) {
	if request.Text == nil {
		return nil, engine.Command{}, wire.Missing("text")
	}
	_, command, refusal := d.Games.Parse(d.State.Game, *request.Text)
	if refusal != nil {
		return nil, command, refusal
	}
	table, refusal := contestantsTable(d)
	return table, command, refusal
}

func contestantsTable(d *draft.Draft) (*match.Table, *protocol.Error) {
	switch shown := d.State.Match; {
	case shown.Current.Index(d.By.ID) < 0:
		return nil, draft.Forbid("you are watching this match")
	case shown.Round.Phase == match.Between:
		return nil, draft.Refuse("this round is over")
	}
	return layTable(d)
}

// mayAct checks that it is the asker's turn, and a turn of that kind.
func mayAct(d *draft.Draft, table *match.Table, phase match.Phase) *protocol.Error {
	switch turn := table.Match.Turn(table.Round); {
	case turn != d.By.ID:
		return draft.Refuse("it is not your turn: %s is to %s", view.AudienceOf(d.State, "").Name(contestant(d, turn)), table.Round.Phase)
	case table.Round.Phase != phase:
		return draft.Refuse("it is your turn to %s, not to %s", table.Round.Phase, phase)
	}
	return nil
}

func contestant(d *draft.Draft, id string) model.Person {
	person, _ := d.State.Match.Find(id)
	person.ID = id // The computer is on no list.
	return person
}

// Command is what a command does while a match is being played.
func Command(d *draft.Draft, request *wire.Request) *protocol.Error {
	table, command, refusal := matchCommand(d, request)
	if refusal != nil {
		return refusal
	}
	phase := match.Build
	if command.Move {
		phase = match.Run
	}
	if refusal := mayAct(d, table, phase); refusal != nil {
		return refusal
	}
	ruling, refusal := rule(d, table, command)
	if ruling != nil {
		playRuling(d, table, *ruling)
	}
	return refusal
}

// playRuling leaves the room's start position alone, since every round begins there.
func playRuling(d *draft.Draft, table *match.Table, ruling match.Ruling) {
	board.StepTo(d, ruling.Board, ruling.Command, ruling.Events)
	if ruling.Command.Move {
		table.Move(ruling)
	} else {
		if points := match.Points(ruling.Added(table.Round)); points > 0 {
			d.Tell(model.Event{Type: "scored", Member: d.By, Row: &ruling.At[0], Col: &ruling.At[1], Text: strconv.Itoa(points)})
		}
		table.Edit(ruling)
	}
	record(d, table)
}

// Aim tells a builder what an edit would do now, whoever's turn it is.
func Aim(d *draft.Draft, request *wire.Request) *protocol.Error {
	table, command, refusal := matchCommand(d, request)
	switch {
	case refusal != nil:
		return refusal
	case table.Match.Runner(table.Round) == d.By.ID:
		return draft.Forbid("the runner cannot build")
	case command.Move:
		return draft.Refuse("only an edit can be aimed")
	}
	ruling, refusal := rule(d, table, command)
	if ruling != nil {
		added := ruling.Added(table.Round)
		d.Aim = &wire.Aim{Added: added, Points: match.Points(added)}
	}
	return refusal
}

// Pass spends the builder's turn on nothing.
func Pass(d *draft.Draft, _ *wire.Request) *protocol.Error {
	table, refusal := contestantsTable(d)
	if refusal == nil {
		refusal = mayAct(d, table, match.Build)
	}
	if refusal == nil {
		pass(d, table)
	}
	return refusal
}

func pass(d *draft.Draft, table *match.Table) {
	d.Tell(model.Event{Type: "passed", Member: contestant(d, table.Match.Builder(table.Round))})
	table.Pass()
	record(d, table)
}

// Due is the end of the turn, or long past if it is the turn of someone who was removed.
func Due(state *model.State, _ draft.Roster, now clock.Moment) time.Time {
	switch shown := state.Match; {
	case !shown.Playing():
		return time.Time{}
	case state.Removed[shown.Current.Turn(shown.Round)]:
		return now.SteadyAt(0)
	default:
		return now.SteadyAt(shown.Round.Deadline)
	}
}

// Advance does what follows when a turn's clock has run out.
func Advance(d *draft.Draft) {
	table, refusal := layTable(d)
	if refusal != nil {
		Drop(d)
		return
	}
	// Someone who was never here has been away since the room was loaded or its store came back.
	backAt, _ := d.Facts.Roster.AwaySince(match.Computer)
	switch turn := table.Match.Turn(table.Round); {
	case turn == match.Computer:
		buildAsComputer(d, table)
	case !d.State.Removed[turn] && table.Renew(d.Now.WallAt(backAt)):
		record(d, table)
	case table.Round.Phase == match.Build:
		pass(d, table)
	default:
		table.Expire()
		record(d, table)
	}
}

func buildAsComputer(d *draft.Draft, table *match.Table) {
	referee, position, round, skill := table.Referee, table.Board, table.Round, table.Match.Computer
	// The deadline seeds the dice: it differs from match to match, and is the same on every node.
	key := fmt.Sprint("build ", skill, " ", round.Deadline, " ", round.Route, " ", model.Fingerprint(position))
	result, found := d.Await(draft.Search{Key: key, Long: skill == match.Hard, Run: func(ctx context.Context) any {
		ruling, _ := referee.Choose(ctx, position, round, skill, rand.New(rand.NewPCG(uint64(round.Deadline), 0)))
		return ruling
	}})
	if !found {
		return
	}
	d.By = model.Person{ID: match.Computer}
	if ruling, _ := result.(match.Ruling); ruling.Verdict == engine.Winnable {
		playRuling(d, table, ruling)
	} else {
		pass(d, table)
	}
}
