package match

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

var scale = flag.Int("scale", 0,
	"play this many matches of each kind on every level that is offered, instead of a few on one level of each game")

// sampled are the levels that are played without -scale.
var sampled = []string{"boardwalk", "hedges", "trenches"}

// arena is a level that is offered for matches.
type arena struct {
	name    string
	referee Referee
	Course
	// fresh keeps the boards that have been made, by seed, since making them is most of a round's work.
	fresh map[uint64]Course
}

func newArena(t testing.TB, game engine.Game, level engine.LevelInfo) arena {
	// A level with no text is rolled afresh for each room. Here it is the same each time.
	if level.Level == "" {
		level.Options = maps.Clone(level.Options)
		level.Options["seed"] = 1
	}
	start, err := game.New(engine.Setup{Level: level.Level, Options: level.Options})
	if err != nil {
		t.Fatal(err)
	}
	referee, _ := NewReferee(game)
	start = referee.Reveal(start)
	opening, err := Opening(start, referee.Shortest(t.Context(), start))
	if err != nil {
		t.Fatalf("%s: %v", level.ID, err)
	}
	return arena{game.Info().Name + " " + level.ID, referee, Course{start, opening}, map[uint64]Course{}}
}

var games = []engine.Game{frogger.Game(), maze.Game(), survival.Game()}

// arenas are the levels to play on: those that are offered or sampled, and any others that are named.
func arenas(t testing.TB, others ...string) (all []arena) {
	for _, game := range games {
		for _, level := range game.Info().Levels {
			if level.Match && (*scale > 0 || slices.Contains(sampled, level.ID)) || slices.Contains(others, level.ID) {
				all = append(all, newArena(t, game, level))
			}
		}
	}
	return all
}

func (a arena) course(ctx context.Context, fresh bool, seed uint64) Course {
	if !fresh {
		return a.Course
	}
	if _, made := a.fresh[seed]; !made {
		a.fresh[seed] = a.referee.Fresh(ctx, a.Course, rand.New(rand.NewPCG(seed, 1)))
	}
	return a.fresh[seed]
}

// matches plays some matches on fresh boards, with other dice for every round.
func (a arena) matches(t testing.TB, count int, bots ...bot) (all []played) {
	for number := range max(count, *scale) {
		seeds := func(round int) uint64 { return uint64(number*len(bots) + round) }
		all = append(all, a.play(t, Match{Fresh: true}, bots, seeds))
	}
	return all
}

// inEachArena runs a test on each level, side by side.
func inEachArena(t *testing.T, test func(*testing.T, arena), others ...string) {
	for _, a := range arenas(t, others...) {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			test(t, a)
		})
	}
}

// pace is the sum of some matches.
type pace struct {
	length, running, waited, longestIdle time.Duration
	// Of the rounds, so many had an edit in the last third of the run, and so many had one there that scored.
	rounds, builtLate, scoredLate int
}

func paceOf(matches []played) (sum pace) {
	for _, match := range matches {
		sum.length += match.length
		sum.running += match.running
		sum.waited += match.waited
		sum.longestIdle = max(sum.longestIdle, match.longestIdle)
		for _, round := range match.rounds {
			late := slices.DeleteFunc(slices.Clone(round.Builds), func(built Built) bool { return 3*built.Move < 2*round.Moves })
			sum.rounds++
			sum.builtLate += min(len(late), 1)
			if slices.ContainsFunc(late, func(built Built) bool { return built.Added > 0 }) {
				sum.scoredLate++
			}
		}
	}
	return sum
}

// drawn is the percentage of draws among matches that are put together from the rounds of some. A round
// depends on no other, so any can stand in any place, and a few matches' rounds make thousands of matches.
func drawn(matches []played) float64 {
	const tries = 2000
	contestants := matches[0].match.Contestants
	dice := rand.New(rand.NewPCG(1, 2))
	draws := 0
	for range tries {
		table := &Table{Match: &Match{Contestants: contestants}, Round: &Round{}}
		for place, pick := range dice.Perm(len(matches) * len(contestants))[:len(contestants)] {
			from := pick % len(contestants)
			was := matches[pick/len(contestants)].match.Results[from]
			moved := Result{Points: map[string]int{}, Added: map[string]int{}}
			for i, c := range contestants {
				to := contestants[(i-from+place+len(contestants))%len(contestants)].ID
				moved.Points[to], moved.Added[to] = was.Points[c.ID], was.Added[c.ID]
			}
			table.Match.Results = append(table.Match.Results, moved)
		}
		if table.Finish(); len(highest(table.Match.Scores(table.Round))) > 1 {
			draws++
		}
	}
	return 100 * float64(draws) / tries
}

func TestAMatchKeepsEveryoneBusyAndIsSeldomDrawn(t *testing.T) {
	inEachArena(t, func(t *testing.T, a arena) {
		for _, contestants := range []int{2, 4, 8} {
			matches := a.matches(t, 8/contestants, slices.Repeat([]bot{careful}, contestants)...)
			sum, draws := paceOf(matches), drawn(matches)
			length := sum.length / time.Duration(len(matches))
			waiting := 100 * sum.waited.Seconds() / sum.running.Seconds()
			t.Logf("%d players: %.1f min, runner waits %.0f%%, longest idle %.1f s, drawn %.1f%%, "+
				"last third of %d rounds: built in %d, scored in %d",
				contestants, length.Minutes(), waiting, sum.longestIdle.Seconds(), draws, sum.rounds, sum.builtLate, sum.scoredLate)
			if waiting >= 20 || draws >= 5 || 4*sum.builtLate < 3*sum.rounds || sum.scoredLate == 0 {
				t.Errorf("a match of %d is dull", contestants)
			}
			if contestants == 4 && (sum.longestIdle > 15*time.Second || length < 150*time.Second || length > 7*time.Minute) {
				t.Error("a match of four has the wrong pace")
			}
		}
	})
}

// pointsOf is what a place in the order scored in some matches, by building and by running.
func pointsOf(place int, matches []played) (built, ran float64) {
	for _, match := range matches {
		for round, result := range match.match.Results {
			points := float64(result.Points[fmt.Sprint(place)]) / float64(len(matches))
			if round == place {
				ran += points
			} else {
				built += points
			}
		}
	}
	return built, ran
}

func TestJudgementScoresAndTappingDoesNot(t *testing.T) {
	inEachArena(t, func(t *testing.T, a arena) {
		// The copier runs first, so that it has earlier rounds to copy from whenever it builds.
		for _, bots := range [][]bot{
			{copier, careful}, {tapper, careful}, {copier, tapper, careful, careful},
			{copier, tapper, careful, careful, careful, careful, careful, careful},
		} {
			matches := a.matches(t, 8/len(bots), bots...)
			well, _ := pointsOf(len(bots)-1, matches)
			for place, b := range bots[:min(len(bots)-1, 2)] {
				badly, _ := pointsOf(place, matches)
				t.Logf("%d players: a careful builder scores %.1f and a %s %.1f", len(bots), well, b.name, badly)
				if 2*badly >= well {
					t.Errorf("among %d, a %s scores half of a careful builder or more", len(bots), b.name)
				}
			}
		}
	})
}

func TestCareBeatsChanceInRunning(t *testing.T) {
	inEachArena(t, func(t *testing.T, a arena) {
		matches := a.matches(t, 3, careful, wanderer)
		_, well := pointsOf(0, matches)
		_, badly := pointsOf(1, matches)
		if well < badly+MinWinPoints {
			t.Errorf("a careful runner scores %.1f and a random one %.1f", well, badly)
		}
	})
}

// Luck alone would need thousands of matches to settle whether a place is better. So the same
// dice are played from each place, as in duplicate bridge, and must bring the same points there.
func TestNoPlaceInTheOrderIsBetter(t *testing.T) {
	a := arenas(t)[1]
	for _, contestants := range []int{2, 4, 8} {
		var first map[string]int
		for _, shift := range []int{0, 1} {
			seeds := func(round int) uint64 { return uint64((round + shift) % contestants) }
			match := a.play(t, Match{Fresh: true}, slices.Repeat([]bot{tapper}, contestants), seeds)
			byDice := map[string]int{}
			for id, score := range match.match.Scores(&Round{}) {
				byDice[fmt.Sprint(seeds(match.match.Index(id)))] = score
			}
			if first == nil {
				first = byDice
			} else if !maps.Equal(byDice, first) {
				t.Errorf("%s among %d: %d places on, the same play scores %v and not %v", a.name, contestants, shift, byDice, first)
			}
		}
	}
}

// narrow is a level on which a builder seldom has more than one way to score.
const narrow = "first-hops"

func TestTheComputerVariesAndAlwaysResists(t *testing.T) {
	inEachArena(t, func(t *testing.T, a arena) {
		runs := max(4, *scale)
		added := map[Skill]int{}
		for _, skill := range []Skill{Easy, Hard} {
			for _, fresh := range []bool{false, true} {
				plays := map[string]bool{}
				for seed := range uint64(runs) {
					match := a.play(t, Match{Computer: skill, Fresh: fresh}, []bot{{}}, func(int) uint64 { return seed })
					plays[fmt.Sprint(match.rounds[0].Trail, match.match.Results[0].Added, cellsOf(match.rounds[0].Builds))] = true
					added[skill] += match.match.Results[0].Added[Computer]
					if match.match.Results[0].Added[Computer] < 1 {
						t.Errorf("with seed %d and fresh %v, the %s computer added nothing", seed, fresh, skill)
					}
				}
				if 2*len(plays) <= runs {
					t.Errorf("with fresh %v, the %s computer played only %d ways in %d runs", fresh, skill, len(plays), runs)
				}
			}
		}
		t.Logf("the easy computer adds %.1f moves and the hard one %.1f", float64(added[Easy])/float64(2*runs),
			float64(added[Hard])/float64(2*runs))
		if added[Hard] < 2*added[Easy] {
			t.Error("the hard computer is not much harder")
		}
	}, narrow)
}

func cellsOf(builds []Built) (cells Path) {
	for _, built := range builds {
		if built.At != nil {
			cells = append(cells, *built.At)
		}
	}
	return cells
}
