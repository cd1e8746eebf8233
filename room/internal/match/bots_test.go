package match

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gridroom/engine"
)

// A bot takes about as long as a person: up to half more or less than these.
const (
	timeToMove   = time.Second
	timeToChoose = 4 * time.Second
)

// bot plays both roles. It makes a random move at the rate slip, and the best one otherwise.
type bot struct {
	name string
	slip float64
	// choose returns an edit that is allowed now, or "" to pass.
	choose func(p *playing, builder string) string
}

var (
	careful  = bot{"careful", 0.05, carefully}
	tapper   = bot{"tapper", 0.05, byTapping}
	copier   = bot{"copier", 0.05, byCopying}
	wanderer = bot{"wanderer", 1, carefully}
)

// carefully pictures the board as the next wave will find it, and weighs a few obstacles on the runner's way.
func carefully(p *playing, _ string) string {
	const weighed = 12
	referee, route := p.Referee, p.Round.Route
	ahead := route[:min(p.Round.WaveAt-p.Round.Moves, len(route))]
	boards := []engine.State{p.Board}
	for _, move := range ahead {
		ruling, _ := referee.Judge(p.ctx, boards[len(boards)-1], route[len(boards)-1:], string(move))
		boards = append(boards, ruling.Board)
	}
	best, most, left := "", -1, weighed
	for _, edit := range referee.candidates(p.Board, route, p.dice) {
		later := edit
		for range ahead {
			later = referee.rules.Carried(p.Board, later)
		}
		then, err := referee.Try(boards[len(ahead)], route[len(ahead):], later)
		if _, errNow := referee.Try(p.Board, route, edit); err != nil || errNow != nil {
			continue
		}
		then, err = then.Settled(referee.Shortest(p.ctx, then.Board))
		if points := Points(then.Added()); err == nil && points > most && p.allows(edit.Text) {
			best, most = edit.Text, points
		}
		if left--; left == 0 || most == MaxEditPoints {
			break
		}
	}
	return best
}

// byTapping taps a new cell five times a second, and stops when the referee says that one scores.
func byTapping(p *playing, builder string) (last string) {
	for range 20 {
		cell := engine.Cell{Row: p.dice.IntN(p.Board.Height()), Col: p.dice.IntN(p.Board.Width())}
		edits := p.Referee.rules.Obstacles(p.Board, cell)
		if len(edits) == 0 {
			continue
		}
		text := edits[p.dice.IntN(len(edits))].Text
		ruling, err := p.Referee.Judge(p.ctx, p.Board, p.Round.Route, text)
		if err != nil {
			continue
		}
		last = text
		if added := ruling.Added(); p.Peek(builder, text, added) && added > 0 {
			break
		}
	}
	return last
}

// byCopying plays whichever edit of an earlier round scored most, and is allowed.
func byCopying(p *playing, _ string) string {
	for _, earlier := range p.scored {
		if earlier.round < p.Round.Number && p.allows(earlier.text) {
			return earlier.text
		}
	}
	return ""
}

// playing is a match under way among bots, in a time of its own.
type playing struct {
	*Table
	ctx  context.Context
	bots map[string]bot
	dice *rand.Rand
	// actAt is when each contestant will have made up their mind, if they are thinking.
	actAt map[string]int64
	// scored are the match's edits so far, the best first.
	scored []scoredEdit
	// busyUntil is when each contestant last had something to do.
	busyUntil map[string]int64
	played
}

type scoredEdit struct {
	round, points int
	text          string
}

// played is what became of a match.
type played struct {
	match  *Match
	rounds []*Round
	// running is the rounds' time without their results, and waited the part of it that the runners waited.
	length, running, waited, longestIdle time.Duration
}

func (p *playing) allows(edit string) bool {
	_, err := p.Referee.Judge(p.ctx, p.Board, p.Round.Route, edit)
	return err == nil
}

// think has a contestant begin to make up their mind. It ends any time in which they had nothing to do.
func (p *playing) think(id string, usually time.Duration) {
	p.longestIdle = max(p.longestIdle, time.Duration(p.Now-p.busyUntil[id])*time.Millisecond)
	p.actAt[id] = p.Now + int64(float64(usually.Milliseconds())*(0.5+p.dice.Float64()))
}

// play has bots play a match, in which each round has dice of its own.
func (a arena) play(t testing.TB, match Match, bots []bot, seeds func(round int) uint64) played {
	p := &playing{ctx: t.Context(), bots: map[string]bot{}, busyUntil: map[string]int64{}}
	match.ID, match.Opening = 1, a.Route
	for i, b := range bots {
		match.Contestants = append(match.Contestants, Contestant{ID: fmt.Sprint(i)})
		p.bots[fmt.Sprint(i)] = b
	}
	p.Table = &Table{Referee: a.referee, Match: &match, Away: func(string) (time.Duration, bool) { return 0, false }}
	for p.HasNextRound() {
		seed := seeds(len(p.rounds))
		p.dice, p.actAt = rand.New(rand.NewPCG(seed, 0)), map[string]int64{}
		p.Begin(a.course(p.ctx, match.Fresh, seed))
		began := p.Now
		for p.Round.Phase != Between {
			if p.Round.Moves > 1000 {
				t.Fatalf("%s: a round does not end", a.name)
			}
			p.step()
			for _, built := range p.Round.Builds {
				if door := p.Round.Door; door != nil && built.At != nil && *built.At == *door && built.Move == p.Round.DoorMove {
					t.Fatalf("%s: a door at %v undoes an edit that has just landed", a.name, *door)
				}
			}
		}
		// Whoever was still choosing had something to do until now.
		for id, at := range p.actAt {
			if at != 0 {
				p.busyUntil[id] = p.Now
			}
		}
		p.rounds = append(p.rounds, p.Round)
		p.running += time.Duration(p.Now-began) * time.Millisecond
		p.Now = p.Round.Deadline
	}
	p.Finish()
	p.match, p.length = p.Match, time.Duration(p.Now)*time.Millisecond
	return p.played
}

// step does the next thing that happens in a round.
func (p *playing) step() {
	turn, runner := p.Match.Turn(p.Round), p.Match.Runner(p.Round.Number)
	if p.Round.NeedsDoor() {
		p.Open(p.Referee.LookAhead(p.ctx, p.Board, p.Round, p.dice))
	}
	if turn == Computer {
		if ruling := p.Referee.Choose(p.ctx, p.Board, p.Round, p.Match.Computer, p.dice); ruling != nil {
			p.Edit(turn, *ruling)
		} else {
			p.Pass(turn)
		}
		return
	}
	if p.Round.Planned() != nil {
		p.Score(p.Referee.Weigh(p.ctx, p.Board, p.Round.Route, p.Unscored()))
		p.build(p.Match.Turn(p.Round), *p.Round.Planned())
		return
	}
	next := turn
	for _, id := range append(p.Match.Builders(p.Round), runner) {
		// A builder whose turn is over studies the board once the wave has left it.
		choosing := id != runner && id != Computer && p.Round.WaveAt != 0 && p.Round.Builders[id].Plan == nil
		switch {
		case p.actAt[id] != 0:
		case id == runner && turn == runner:
			p.think(id, timeToMove)
		case choosing && turn == runner:
			p.think(id, timeToChoose)
		}
		if p.actAt[id] != 0 && (p.actAt[next] == 0 || p.actAt[id] < p.actAt[next]) {
			next = id
		}
	}
	if turn != runner {
		p.waited += time.Duration(p.actAt[next]-p.Now) * time.Millisecond
	}
	p.Now, p.actAt[next] = p.actAt[next], 0
	p.busyUntil[next] = p.Now
	switch {
	case next == runner:
		p.run(p.bots[next].slip)
	case p.Round.WaveAt == 0:
		// The last wave did not wait for them.
	case p.Round.Awaits(next):
		p.build(next, Plan{Command: p.bots[next].choose(p, next)})
	default:
		p.Plan(next, Plan{Command: p.bots[next].choose(p, next)})
	}
}

func (p *playing) run(slip float64) {
	moves := p.Referee.game.Info().Moves
	for {
		key := moves[p.dice.IntN(len(moves))].Text
		if p.Round.Route != "" && p.dice.Float64() >= slip {
			key = p.Round.Route[:1]
		}
		if ruling, err := p.Referee.Judge(p.ctx, p.Board, p.Round.Route, key); err == nil {
			p.Move(ruling)
			return
		}
	}
}

func (p *playing) build(builder string, plan Plan) {
	if plan.Command == "" {
		p.Pass(builder)
		return
	}
	var points int
	if ruling, err := p.Referee.Judge(p.ctx, p.Board, p.Round.Route, plan.Command); err == nil {
		points = Points(p.Edit(builder, ruling))
	} else {
		points = Points(p.Miss(builder))
	}
	if points > 0 {
		p.scored = append(p.scored, scoredEdit{p.Round.Number, points, plan.Command})
		slices.SortStableFunc(p.scored, func(a, b scoredEdit) int { return b.points - a.points })
	}
}
