package match

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

var (
	scale       = flag.Int("scale", 1, "how many times more matches the simulation plays")
	independent = flag.Int("independent", 0, "judge the order by this many matches with unrelated dice")
)

// arena is a level that is offered for matches.
type arena struct {
	name    string
	referee Referee
	start   engine.State
	opening string
}

// remembering searches each position once. Every deal is played from every place, so most come up many times.
type remembering struct {
	engine.Matchable
	game  engine.Game
	known map[string]engine.Solution
}

func (r remembering) Shortest(ctx context.Context, s engine.State) engine.Solution {
	key := r.game.Level(s)
	solution, known := r.known[key]
	if !known {
		solution = r.Matchable.Shortest(ctx, s)
		r.known[key] = solution
	}
	return solution
}

func arenas(t testing.TB) (all []arena) {
	for _, game := range []engine.Game{frogger.Game(), maze.Game(), survival.Game()} {
		referee, _ := NewReferee(game)
		referee.rules = remembering{referee.rules, game, map[string]engine.Solution{}}
		for _, level := range game.Info().Levels {
			if !level.Match {
				continue
			}
			// A level with no text is rolled afresh for each room. Here it is the same each time.
			if level.Level == "" {
				level.Options = maps.Clone(level.Options)
				level.Options["seed"] = 1
			}
			start, err := game.New(engine.Setup{Level: level.Level, Options: level.Options})
			if err != nil {
				t.Fatal(err)
			}
			opening, err := Opening(start, referee.Shortest(t.Context(), referee.Reveal(start)))
			if err != nil {
				t.Fatalf("%s: %v", level.ID, err)
			}
			all = append(all, arena{game.Info().Name + " " + level.ID, referee, start, opening})
		}
	}
	return all
}

// bot plays both roles. It makes a random move at the rate slip, and the best one otherwise.
type bot struct {
	slip float64
	// skill is empty for one that builds at random.
	skill Skill
}

var (
	careful = bot{slip: 0.05, skill: Hard}
	casual  = bot{slip: 0.12, skill: Easy}
	random  = bot{slip: 1}
)

func (r Referee) judge(ctx context.Context, table *Table, command engine.Command) (Ruling, error) {
	ruling, err := r.Try(table.Board, table.Round.Route, command)
	if err != nil || ruling.Verdict != "" {
		return ruling, err
	}
	return ruling.Settled(r.Shortest(ctx, ruling.Board))
}

func (b bot) run(ctx context.Context, table *Table, dice *rand.Rand) {
	moves := table.Referee.game.Info().Moves
	for {
		key := moves[dice.IntN(len(moves))].Text
		if table.Round.Route != "" && dice.Float64() >= b.slip {
			key = table.Round.Route[:1]
		}
		command, _ := table.Referee.game.Parse(key)
		if ruling, err := table.Referee.judge(ctx, table, command); err == nil {
			table.Move(ruling)
			return
		}
	}
}

func (b bot) build(ctx context.Context, table *Table, dice *rand.Rand) {
	if b.skill != "" {
		if ruling, found := table.Referee.Choose(ctx, table.Board, table.Round, b.skill, dice); found {
			table.Edit(ruling)
			return
		}
	}
	for tries := 0; b.skill == "" && tries < 30; tries++ {
		cell := engine.Cell{Row: dice.IntN(table.Board.Height()), Col: dice.IntN(table.Board.Width())}
		if edits := table.Referee.rules.Obstacles(table.Board, cell); len(edits) > 0 {
			if ruling, err := table.Referee.judge(ctx, table, edits[dice.IntN(len(edits))]); err == nil {
				table.Edit(ruling)
				return
			}
		}
	}
	table.Pass()
}

func (a arena) table(contestants int) *Table {
	m := &Match{ID: 1, Opening: a.opening}
	for i := range contestants {
		m.Contestants = append(m.Contestants, Contestant{ID: fmt.Sprint(i)})
	}
	table := &Table{Referee: a.referee, Match: m, Start: a.start, Away: func(string) bool { return false }}
	table.Begin()
	return table
}

// play plays a match between equal bots, each round with dice of its own. It returns the rounds as they ended.
func (a arena) play(t testing.TB, b bot, seeds ...uint64) (table *Table, rounds []*Round) {
	const endless = 1000
	var dice []*rand.Rand
	for _, seed := range seeds {
		dice = append(dice, rand.New(rand.NewPCG(seed, 0)))
	}
	for table = a.table(len(seeds)); !table.Match.Over; {
		switch round := table.Round; {
		case round.Moves > endless:
			t.Fatalf("%s: a round has not ended after %d moves", a.name, endless)
		case round.Phase == Run:
			b.run(t.Context(), table, dice[round.Number-1])
		case round.Phase == Build:
			b.build(t.Context(), table, dice[round.Number-1])
		default:
			rounds = append(rounds, round)
			table.Expire()
		}
	}
	return table, rounds
}

// duel is the mean points of one bot's run against another's building, and of that building.
func (a arena) duel(t testing.TB, runner, builder bot) (ran, built float64, longest int) {
	matches := 3 * *scale
	for match := range uint64(matches) {
		table, rounds := a.play(t, bot{slip: runner.slip, skill: builder.skill}, 2*match, 2*match+1)
		for i, result := range table.Match.Results {
			ran += float64(result.Points[fmt.Sprint(i)])
			built += float64(result.Points[fmt.Sprint(1-i)])
			longest = max(longest, rounds[i].Moves)
		}
	}
	return ran / float64(2*matches), built / float64(2*matches), longest
}

func TestCareBeatsChanceInBothRoles(t *testing.T) {
	t.Logf("%-22s %4s | run: %7s %6s | build: %4s %4s %6s | %s", "level", "par", "careful", "random", "hard", "easy", "random", "longest")
	for _, a := range arenas(t) {
		ranWell, builtWell, longest := a.duel(t, careful, careful)
		ranBadly, _, wandering := a.duel(t, random, casual)
		_, builtEasily, _ := a.duel(t, careful, casual)
		_, builtBadly, _ := a.duel(t, careful, random)
		t.Logf("%-22s %4d | %12.1f %6.1f | %11.1f %4.1f %6.1f | %d", a.name, len(a.opening),
			ranWell, ranBadly, builtWell, builtEasily, builtBadly, max(longest, wandering))
		if ranWell < ranBadly+MinWinPoints {
			t.Errorf("%s: a careful runner scores %.1f and a random one %.1f", a.name, ranWell, ranBadly)
		}
		if builtWell < max(builtBadly, builtEasily)+2 {
			t.Errorf("%s: the hard builder scores %.1f, the easy one %.1f and a random one %.1f",
				a.name, builtWell, builtEasily, builtBadly)
		}
	}
}

// shares are the percentages of matches that each place in the order wins. A tie is shared.
func (a arena) shares(t testing.TB, matches [][]uint64) []float64 {
	shares := make([]float64, len(matches[0]))
	for _, seeds := range matches {
		table, _ := a.play(t, bot{slip: casual.slip}, seeds...)
		scores := table.Match.Scores(table.Round)
		top := slices.Max(slices.Collect(maps.Values(scores)))
		maps.DeleteFunc(scores, func(_ string, score int) bool { return score < top })
		for winner := range scores {
			shares[table.Match.Index(winner)] += 100 / float64(len(matches)*len(scores))
		}
	}
	return shares
}

// deal returns the seeds of some matches. Luck alone would need thousands to
// settle a share within five points, so unless -independent asks for that, each
// deal is played once from every place, as in duplicate bridge.
func deal(contestants int) (matches [][]uint64) {
	count := cmp.Or(*independent, contestants**scale)
	for match := range count {
		seeds := make([]uint64, contestants)
		for place := range seeds {
			seeds[place] = uint64(match*contestants + place)
			if *independent == 0 {
				seeds[place] = uint64(match/contestants*contestants + (match+place)%contestants)
			}
		}
		matches = append(matches, seeds)
	}
	return matches
}

func TestNoPlaceInTheOrderIsBetter(t *testing.T) {
	all := arenas(t)
	for contestants := 2; contestants <= MaxContestants; contestants++ {
		t.Run(fmt.Sprint(contestants), func(t *testing.T) {
			for _, a := range all {
				shares := a.shares(t, deal(contestants))
				edge := slices.Max(shares) - 100/float64(contestants)
				t.Logf("%-22s best place is %+.1f points: %.1f", a.name, edge, shares)
				if edge > 5 {
					t.Errorf("%s: the places win %.1f percent", a.name, shares)
				}
			}
		})
	}
}
