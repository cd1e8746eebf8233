//go:build linux

package faulttest

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

const (
	// soakFaults is the least that each setup gets in a soak.
	soakFaults = 45
	// longFault outlasts a request's 5 s.
	longFault = 6 * time.Second
)

// storm is a crowd in a room, and the faults that befall it.
type storm struct {
	t      *testing.T
	random *rand.Rand
	room   *room
	crowd  *crowd
	// storeFaults are those of its setup.
	storeFaults []fault
	// failover is set by a fault that may rewind the log.
	failover *check.Failover
	episodes []episode
}

// episode is one fault, or two at once, from its start until all play again.
type episode struct {
	faults                   []string
	began, healed, recovered time.Time
}

func startStorm(t *testing.T, setup setup, cast cast, program string, seed uint64) *storm {
	nodes, faults := setup.start(t, program)
	s := &storm{t: t, random: rand.New(rand.NewPCG(seed, 0)), room: openRoomWith(t, cast.room, nodes...), storeFaults: faults}
	s.crowd = gather(s.room.watch, cast.parts, seed, 75*time.Millisecond)
	return s
}

func (s *storm) anyNode() *node { return pick(s.random, s.room.nodes...) }

// deal returns every fault once, in a random order. Where there are nodes to
// spare, some of the store's come with one of a node's on top.
func (s *storm) deal() (hands [][]fault) {
	for _, f := range nodeFaults {
		hands = append(hands, []fault{f})
	}
	for _, f := range s.storeFaults {
		hand := []fault{f}
		if len(s.room.nodes) > 1 && s.random.IntN(3) == 0 {
			hand = append(hand, pick(s.random, killNode, pauseNode, cutClients))
		}
		hands = append(hands, hand)
	}
	s.random.Shuffle(len(hands), func(i, j int) { hands[i], hands[j] = hands[j], hands[i] })
	return hands
}

// suffer begins faults, heals them in the same order, since a node cannot start
// without its store, and reports whether the crowd then played on.
func (s *storm) suffer(faults []fault) bool {
	e := episode{began: time.Now()}
	var heals []func()
	for _, f := range faults {
		e.faults, heals = append(e.faults, f.name), append(heals, f.begin(s))
		hold := time.Duration(100+s.random.IntN(600)) * time.Millisecond
		if *soak && s.random.IntN(6) == 0 {
			hold = longFault
		}
		time.Sleep(hold)
	}
	for _, heal := range heals {
		heal()
	}
	e.healed = time.Now()
	played := s.crowd.waitForPlay()
	e.recovered = time.Now()
	if s.failover != nil {
		s.failover.To = e.recovered
		s.room.failovers, s.failover = append(s.room.failovers, *s.failover), nil
	}
	s.episodes = append(s.episodes, e)
	time.Sleep(time.Duration(100+s.random.IntN(400)) * time.Millisecond)
	return played
}

func (s *storm) faultCount() (count int) {
	for _, e := range s.episodes {
		count += len(e.faults)
	}
	return count
}

// rage goes through every fault until there have been enough.
func (s *storm) rage(enough int) {
	for playing := s.crowd.waitForPlay(); playing && s.faultCount() < enough; {
		for _, hand := range s.deal() {
			playing = playing && s.suffer(hand)
		}
	}
}

// waitForProof makes sure that a short run has something for every rule to judge.
func (s *storm) waitForProof(proves func(check.Event) bool) {
	host := s.crowd.everyone()[0]
	testkit.WaitFor(s.t, "the crowd to get under way", func() bool {
		socket := host.socket.Load()
		return socket != nil && slices.ContainsFunc(socket.recorded().Events, proves)
	})
}

func showsVotes(event check.Event) bool {
	if event.Received != nil {
		for _, votes := range check.PollOf(event.Received.Diff).Tally {
			if votes, _ := votes.(float64); votes > 0 {
				return true
			}
		}
	}
	return false
}

// The seed fixes the faults, their order and their lengths. Timing is the machine's.
func TestStorm(t *testing.T) {
	setups, faults, chosen := []setup{standalone, sentinel, sentinelPair, cluster, embedded}, 1, cmp.Or(*seed, 1)
	if *soak {
		setups, faults, chosen = append(setups, valkey), soakFaults, cmp.Or(*seed, rand.Uint64N(1e9)+1)
	}
	t.Logf("-seed %d", chosen)
	t.Parallel()
	for i, setup := range setups {
		casts := []cast{class}
		// A match asks nothing new of a store, so a short run gives it only one of each kind.
		if *soak || setup.name == standalone.name || setup.name == embedded.name {
			casts = append(casts, friends)
		}
		for _, cast := range casts {
			t.Run(setup.name+"/"+cast.name, func(t *testing.T) {
				t.Parallel()
				startStorm(t, setup, cast, rig.Program(t), chosen*uint64(len(setups))+uint64(i)).weather(cast, faults)
			})
		}
	}
}

// weather plays through enough faults, and has the checker judge all that was seen.
func (s *storm) weather(cast cast, faults int) {
	s.waitForProof(cast.proves)
	s.rage(faults)
	s.crowd.finish()
	if cast.end != nil {
		cast.end(s.room.watch)
	}
	record, report := s.room.verify()
	if report.Changes == 0 || report.Votes+report.Turns == 0 || report.Resent == 0 {
		s.t.Error("the crowd did too little to prove anything")
	}
	s.t.Log(s.summary(record, report))
}

func (s *storm) summary(record *check.Record, report check.Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d faults, %v\n", s.faultCount(), report)
	type figures struct {
		count            int
		answer, recovery time.Duration
	}
	rows := map[string]figures{}
	for _, e := range s.episodes {
		name := strings.Join(e.faults, " + ")
		row := rows[name]
		rows[name] = figures{row.count + 1, max(row.answer, slowestAnswer(record, e)), max(row.recovery, e.recovered.Sub(e.healed))}
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "fault\ttimes\tslowest answer\tslowest recovery")
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		fmt.Fprintf(table, "%s\t%d\t%.2f s\t%.2f s\n", name, rows[name].count, rows[name].answer.Seconds(), rows[name].recovery.Seconds())
	}
	testkit.Must(s.t, table.Flush())
	return text.String()
}

// slowestAnswer is the longest wait for an ack or error that came during an episode.
func slowestAnswer(record *check.Record, e episode) (slowest time.Duration) {
	for _, connection := range record.Connections {
		sentAt := map[string]time.Time{}
		for _, event := range connection.Events {
			if event.Sent != nil {
				sentAt[event.Sent.ID] = event.At
			} else if at, waiting := sentAt[event.Received.ID]; waiting && event.At.After(e.began) && event.At.Before(e.recovered) {
				slowest = max(slowest, event.At.Sub(at))
			}
		}
	}
	return slowest
}
