//go:build linux

package faulttest

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/room/testkit"
	"gridroom/room/testkit/simkit"
)

var simulated = flag.Int("faults", 4*faultsInRun, "how many faults TestSimulation injects")

const (
	faultsInRun = 250
	// pace is an actor's longest pause, and faultGap the longest from one fault's start to the next's.
	pace, faultGap = 800 * time.Millisecond, 600 * time.Millisecond
	// One fault in longOdds lasts up to simLongFault, which outlasts every time limit of a request.
	longOdds, simLongFault = 8, 8 * time.Second
	failoverOdds           = 100
	// simRetention is far shorter than a run, so a group that nobody has used for a while lives only through its class.
	simRetention = 30 * time.Second
)

var simCasts = []cast{improvising, sprinters, lesson, homework}

// world is one run of the simulation: three nodes, their store and a crowd, under fake time.
type world struct {
	t      *testing.T
	random *rand.Rand
	store  *simkit.Store
	nodes  []*simNode
	room   *watch
	crowd  *crowd
	// ongoing is the faults that have yet to be healed, the next to be first.
	ongoing []ongoing
	running sync.WaitGroup
	// repaired is the rooms that have been damaged and then repaired.
	repaired []string
}

type ongoing struct {
	until time.Time
	heal  func()
}

// Run N has the seed -seed plus N. That fixes its cast, its faults and its actors'
// dice, but not which of two goroutines goes first.
func TestSimulation(t *testing.T) {
	testkit.Slow(t)
	var mu sync.Mutex
	var sum check.Report
	runs, first := (*simulated+faultsInRun-1)/faultsInRun, cmp.Or(*seed, 1)
	t.Run("seed", func(t *testing.T) {
		for seed := first; seed < first+uint64(runs); seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				t.Cleanup(func() {
					if t.Failed() {
						t.Logf("to repeat it: make simulate SEED=%d FAULTS=%d", seed, faultsInRun)
					}
				})
				for _, play := range playsOf(seed) {
					synctest.Test(t, func(t *testing.T) {
						report := play(t)
						mu.Lock()
						defer mu.Unlock()
						sum.Add(report)
					})
				}
			})
		}
	})
	t.Logf("%d faults, %v", runs*faultsInRun, sum)
	if runs >= len(simCasts) && min(sum.Resent, sum.Votes, sum.Points, sum.Answers, sum.Solved, sum.Kept) == 0 {
		t.Error("the crowds did too little to prove anything")
	}
}

// playsOf returns the parts of a run. Homework shares its faults between two: one that every rule
// judges, and a term in which an admin's repairs and restores rewrite the logs that most rules need.
func playsOf(seed uint64) []func(*testing.T) check.Report {
	cast := simCasts[seed%uint64(len(simCasts))]
	if cast.name != homework.name {
		return []func(*testing.T) check.Report{func(t *testing.T) check.Report { return simulate(t, seed, cast, faultsInRun) }}
	}
	return []func(*testing.T) check.Report{
		func(t *testing.T) check.Report { return simulate(t, seed, cast, faultsInRun/2) },
		func(t *testing.T) check.Report { return simulateTerm(t, seed, faultsInRun/2) },
	}
}

func newWorld(t *testing.T, seed uint64, cast cast) *world {
	w := &world{t: t, random: rand.New(rand.NewPCG(seed, 0)), store: simkit.Open(t, simRetention)}
	// Time stops when the test ends, so all that is on its way must have arrived.
	t.Cleanup(func() { w.running.Wait(); time.Sleep(2 * time.Minute) })
	for range nodeCount {
		w.nodes = append(w.nodes, startSimNode(w))
	}
	w.room = createRoom(t, cast.room, servers(w.nodes))
	w.crowd = gather(w.room, cast.parts, seed, pace)
	return w
}

func simulate(t *testing.T, seed uint64, cast cast, faults int) check.Report {
	w := newWorld(t, seed, cast)
	defer w.healAll() // A run that fails half way must not leave a network frozen.
	w.injectFaults(faults)
	w.healAll()
	w.crowd.finish()
	if cast.end != nil {
		cast.end(w.room)
	}
	time.Sleep(simkit.LateBy)
	return judge(t, w.record())
}

func (w *world) injectFaults(count int) {
	for range count {
		w.pass(w.upTo(faultGap))
		w.injectFault()
	}
}

func (w *world) upTo(longest time.Duration) time.Duration {
	return time.Duration(w.random.Int64N(int64(longest)))
}

// pass lets time go by, and heals the faults that end in it.
func (w *world) pass(span time.Duration) {
	until := time.Now().Add(span)
	for len(w.ongoing) > 0 && w.ongoing[0].until.Before(until) {
		time.Sleep(time.Until(w.ongoing[0].until))
		w.ongoing[0].heal()
		w.ongoing = w.ongoing[1:]
	}
	time.Sleep(time.Until(until))
}

func (w *world) healAll() {
	for _, fault := range w.ongoing {
		fault.heal()
	}
	w.ongoing = nil
}

func (w *world) injectFault() {
	if w.random.IntN(failoverOdds) == 0 {
		w.failOver()
		return
	}
	victim := pick(w.random, w.nodes...)
	for ; victim.unavailable; victim = pick(w.random, w.nodes...) {
		w.pass(faultGap / 10)
	}
	longest := pace
	if w.random.IntN(longOdds) == 0 {
		longest = simLongFault
	}
	heal := pick(w.random, simFaults...).begin(w, victim)
	w.ongoing = append(w.ongoing, ongoing{time.Now().Add(w.upTo(longest)), heal})
	slices.SortStableFunc(w.ongoing, func(a, b ongoing) int { return a.until.Compare(b.until) })
}

// record is all that was seen and stored of the room and its groups.
func (w *world) record() *check.Record {
	record := w.room.finalRecord()
	logs, err := logsIn(w.store.Backup())
	testkit.Must(w.t, err)
	record.Log = logs[w.room.code]
	for code := range logs {
		if code != w.room.code {
			w.room.group(code) // The host's overview may be all that opened it.
		}
	}
	for code, group := range w.room.groups {
		group.failovers = w.room.failovers
		seen := group.clientRecord()
		if log, stored := logs[code]; stored {
			seen = group.finalRecord()
			seen.Log = log
		}
		seen.IsGroup = true
		record.Groups = append(record.Groups, seen)
	}
	record.Results = w.report()
	return record
}

func (w *world) report() *check.Results {
	var results check.Results
	w.room.retry("reading the report", func() error {
		return get(w.t.Context(), pick(w.random, w.nodes...), w.room.path+"/report", w.room.hostToken, &results)
	})
	return &results
}
