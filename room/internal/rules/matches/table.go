package matches

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/catalog"
	"gridroom/room/internal/match"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/board"
	"gridroom/room/internal/rules/draft"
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
	// Someone who was never here has been away since the room was loaded or its store came back.
	backAt, _ := d.Facts.Roster.AwaySince(match.Computer)
	return &match.Table{
		Referee: referee, Match: d.State.Match.Current, Round: d.State.Match.Round, Board: d.State.Game,
		Seq: d.Seq, Now: d.Now.Wall, Up: d.Now.Steady.Sub(backAt),
		Away: func(member string) (time.Duration, bool) {
			_, present := d.Present(member)
			since, _ := d.Facts.Roster.AwaySince(member)
			return d.Now.Steady.Sub(since), !present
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
	begins := !was.Playing() || table.Round.Number != was.Round.Number
	if begins {
		change.Match.Round = table.Round
	} else {
		change.Match.More = table.Round.Since(was.Round)
	}

	runner := model.Person(table.Match.Contestants[table.Match.Index(table.Match.Runner(table.Round.Number))])
	switch {
	case table.Match.Over:
		board.PutBack(d, was.Before, was.Past)
		ending := "match_ended"
		if table.Match.Stopped {
			ending = "match_stopped"
		}
		d.Tell(model.Event{Type: ending})
	case begins:
		board.BeginGame(d, table.Board)
		d.Tell(model.Event{Type: "round_started", Member: runner})
	case table.Match != was.Current:
		outcome := table.Match.Results[table.Round.Number-1].Outcome
		d.Tell(model.Event{Type: "round_ended", Member: runner, Text: string(outcome)})
	}
}

// await is Draft.Await for a search with dice. They are seeded by its key, which must therefore say
// everything that the result depends on. So every node, and every try of one decision, comes to the same.
func await[T any](d *draft.Draft, long bool, run func(context.Context, *rand.Rand) T, about ...any) (T, bool) {
	key := fmt.Sprintln(about...)
	result, found := d.Await(draft.Search{Key: key, Long: long, Run: func(ctx context.Context) any {
		return run(ctx, rand.New(rand.NewChaCha8(sha256.Sum256([]byte(key)))))
	}})
	typed, _ := result.(T)
	return typed, found
}

func shortest(d *draft.Draft, referee match.Referee, position engine.State) (engine.Solution, bool) {
	search := func(ctx context.Context, _ *rand.Rand) engine.Solution { return referee.Shortest(ctx, position) }
	return await(d, false, search, "par", model.Fingerprint(position))
}

// nextCourse is the board of the round that is about to begin. The occasion tells it from every other round in the room.
func nextCourse(d *draft.Draft, table *match.Table, occasion ...any) (match.Course, bool) {
	referee, own := table.Referee, match.Course{Board: table.Referee.Reveal(d.State.Start), Route: table.Match.Opening}
	if !table.Match.Fresh {
		return own, true
	}
	search := func(ctx context.Context, dice *rand.Rand) match.Course { return referee.Fresh(ctx, own, dice) }
	return await(d, true, search, "fresh", d.Code, occasion, model.Fingerprint(own.Board))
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
