package rules

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/clock"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// table lays out the room's match for the package that knows its rules.
func (t *Turn) table() (*match.Table, *protocol.Error) {
	game, refusal := t.Games.Find(t.State.Start.Game)
	if refusal != nil {
		return nil, refusal
	}
	referee, ok := match.NewReferee(game)
	if !ok {
		return nil, refuse("%s cannot be played as a match", game.Info().Title)
	}
	return &match.Table{
		Referee: referee, Match: t.State.Contest.Match, Round: t.State.Contest.Round,
		Board: t.State.Game, Start: t.State.Start, Now: t.Now.Wall,
		Away: func(member string) bool {
			_, present := t.present(member)
			return !present
		},
	}, nil
}

// record makes the change that leaves the room as the table is, and tells of any round or match that began or ended.
func (t *Turn) record(table *match.Table) {
	was, change := t.State.Contest, t.change()
	if change.Contest == nil {
		change.Contest = &model.ContestChange{}
	}
	if table.Match != was.Match {
		change.Contest.Match = table.Match
	}
	change.Contest.Round = table.Round

	runner := model.Person(table.Match.Contestants[table.Round.Number-1])
	switch {
	case table.Match.Over:
		t.setBoard(was.Before, was.Past.Undo)
		t.Entry.Course = &was.Past.Course
		ending := "match_ended"
		if table.Match.Stopped {
			ending = "match_stopped"
		}
		t.tell(model.Event{Type: ending})
	case !was.Playing() || table.Round.Number != was.Round.Number:
		t.setBoard(table.Board, model.UndoChain{Origin: t.Seq, At: t.Seq})
		t.tell(model.Event{Type: "round_started", Member: runner})
	case table.Match != was.Match:
		t.tell(model.Event{Type: "round_ended", Member: runner, Text: string(table.Match.Results[table.Round.Number-1].Outcome)})
	}
}

func (t *Turn) shortest(referee match.Referee, board engine.State) (engine.Solution, bool) {
	result, found := t.Await(Search{Key: "par " + model.Fingerprint(board), Run: func(ctx context.Context) any { return referee.Shortest(ctx, board) }})
	solution, _ := result.(engine.Solution)
	return solution, found
}

// rule has the referee judge a command. The ruling is nil if it is refused or waits for a search.
func (t *Turn) rule(table *match.Table, command engine.Command) (*match.Ruling, *protocol.Error) {
	ruling, err := table.Referee.Try(table.Board, table.Round.Route, command)
	if err == nil && ruling.Verdict == "" {
		solution, found := t.shortest(table.Referee, ruling.Board)
		if !found {
			return nil, nil
		}
		ruling, err = ruling.Settled(solution)
	}
	if err != nil {
		return nil, gameRefusal(err)
	}
	return &ruling, nil
}

// matchCommand reads a contestant's command, and lays out the table for it.
func (t *Turn) matchCommand(request *wire.Request) (*match.Table, engine.Command, *protocol.Error) {
	if request.Text == nil {
		return nil, engine.Command{}, wire.Missing("text")
	}
	_, command, refusal := t.parse(*request.Text)
	if refusal != nil {
		return nil, command, refusal
	}
	table, refusal := t.contestantsTable()
	return table, command, refusal
}

func (t *Turn) contestantsTable() (*match.Table, *protocol.Error) {
	switch contest := t.State.Contest; {
	case !contest.Playing():
		return nil, errNoMatch
	case contest.Match.Index(t.By.ID) < 0:
		return nil, forbid("you are watching this match")
	case contest.Round.Phase == match.Between:
		return nil, refuse("this round is over")
	}
	return t.table()
}

// mayAct checks that it is the asker's turn, and a turn of that kind.
func (t *Turn) mayAct(table *match.Table, phase match.Phase) *protocol.Error {
	switch turn := table.Match.Turn(table.Round); {
	case turn != t.By.ID:
		return refuse("it is not your turn: %s is to %s", view.AudienceOf(t.State, "").Name(t.contestant(turn)), table.Round.Phase)
	case table.Round.Phase != phase:
		return refuse("it is your turn to %s, not to %s", table.Round.Phase, phase)
	}
	return nil
}

func (t *Turn) contestant(id string) model.Person {
	person, _ := t.State.Contest.Find(id)
	person.ID = id // The computer is on no list.
	return person
}

// playInMatch is what a command does while a match is being played.
func (t *Turn) playInMatch(request *wire.Request) *protocol.Error {
	table, command, refusal := t.matchCommand(request)
	if refusal != nil {
		return refusal
	}
	phase := match.Build
	if command.Move {
		phase = match.Run
	}
	if refusal := t.mayAct(table, phase); refusal != nil {
		return refusal
	}
	ruling, refusal := t.rule(table, command)
	if ruling != nil {
		t.playRuling(table, *ruling)
	}
	return refusal
}

// playRuling leaves the room's start position alone, since every round begins there.
func (t *Turn) playRuling(table *match.Table, ruling match.Ruling) {
	t.stepTo(ruling.Board, ruling.Command, ruling.Events)
	if ruling.Command.Move {
		table.Move(ruling)
	} else {
		if points := match.Points(ruling.Added(table.Round)); points > 0 {
			t.tell(model.Event{Type: "scored", Member: t.By, Row: &ruling.At[0], Col: &ruling.At[1], Text: strconv.Itoa(points)})
		}
		table.Edit(ruling)
	}
	t.record(table)
}

// aim tells a builder what an edit would do now, whoever's turn it is.
func (t *Turn) aim(request *wire.Request) *protocol.Error {
	table, command, refusal := t.matchCommand(request)
	switch {
	case refusal != nil:
		return refusal
	case table.Match.Runner(table.Round) == t.By.ID:
		return forbid("the runner cannot build")
	case command.Move:
		return refuse("only an edit can be aimed")
	}
	ruling, refusal := t.rule(table, command)
	if ruling != nil {
		added := ruling.Added(table.Round)
		t.Aim = &wire.Aim{Added: added, Points: match.Points(added)}
	}
	return refusal
}

func (t *Turn) passTurn(*wire.Request) *protocol.Error {
	table, refusal := t.contestantsTable()
	if refusal == nil {
		refusal = t.mayAct(table, match.Build)
	}
	if refusal == nil {
		t.pass(table)
	}
	return refusal
}

func (t *Turn) pass(table *match.Table) {
	t.tell(model.Event{Type: "passed", Member: t.contestant(table.Match.Builder(table.Round))})
	table.Pass()
	t.record(table)
}

// matchDue is the end of the turn, or long past if it is the turn of someone who was removed.
func matchDue(state *model.State, _ Roster, now clock.Moment) time.Time {
	switch contest := state.Contest; {
	case !contest.Playing():
		return time.Time{}
	case state.Removed[contest.Match.Turn(contest.Round)]:
		return now.SteadyAt(0)
	default:
		return now.SteadyAt(contest.Round.Deadline)
	}
}

func (t *Turn) advanceMatch() {
	table, refusal := t.table()
	if refusal != nil {
		t.dropMatch()
		return
	}
	// Someone who was never here has been away since the room was loaded or its store came back.
	backAt, _ := t.Facts.Roster.AwaySince(match.Computer)
	switch turn := table.Match.Turn(table.Round); {
	case turn == match.Computer:
		t.buildAsComputer(table)
	case !t.State.Removed[turn] && table.Renew(t.Now.WallAt(backAt)):
		t.record(table)
	case table.Round.Phase == match.Build:
		t.pass(table)
	default:
		table.Expire()
		t.record(table)
	}
}

func (t *Turn) buildAsComputer(table *match.Table) {
	referee, board, round, skill := table.Referee, table.Board, table.Round, table.Match.Computer
	// The deadline seeds the dice: it differs from match to match, and is the same on every node.
	key := fmt.Sprint("build ", skill, " ", round.Deadline, " ", round.Route, " ", model.Fingerprint(board))
	result, found := t.Await(Search{Key: key, Long: skill == match.Hard, Run: func(ctx context.Context) any {
		ruling, _ := referee.Choose(ctx, board, round, skill, rand.New(rand.NewPCG(uint64(round.Deadline), 0)))
		return ruling
	}})
	if !found {
		return
	}
	t.By = model.Person{ID: match.Computer}
	if ruling, _ := result.(match.Ruling); ruling.Verdict == engine.Winnable {
		t.playRuling(table, ruling)
	} else {
		t.pass(table)
	}
}
