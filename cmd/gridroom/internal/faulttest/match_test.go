//go:build linux

package faulttest

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
	"gridroom/room/testkit/redistest"
)

// matchRooms are the bodies that open a room on each level that is offered for matches.
var matchRooms = func() (bodies []string) {
	for _, game := range []engine.Game{frogger.Game(), maze.Game(), survival.Game()} {
		for _, level := range game.Info().Levels {
			if level.Match {
				body, _ := json.Marshal(map[string]any{"game": game.Info().Name, "level": level.Level, "options": level.Options})
				bodies = append(bodies, string(body))
			}
		}
	}
	return bodies
}()

// sprinters are friends on a board so short that they often win, and often score as builders.
var sprinters = cast{
	name: "match", room: `{"game": "survival", "level": "P.....E\n.#.#.#.\n......."}`, end: endMatch,
	parts: []part{{"host", 1, 1, sprint(matchHostRequest), nil}, {"friend", 2, 2, sprint(contestantRequest), nil}},
}

// sprint makes a contestant mostly keep to their turn, and run towards the top right.
func sprint(otherwise choose) choose {
	return func(random *rand.Rand, now sight) check.Request {
		switch turn := check.Look(now.state, "match", "turn"); {
		case check.Look(now.state, "match", "status") == "playing" && turn != now.member && random.IntN(4) > 0:
			return check.Request{}
		case turn == now.member && check.Look(now.state, "match", "phase") == "run":
			return command("", pick(random, "d", "d", "d", "d", "w", "s"))
		}
		return otherwise(random, now)
	}
}

// friends play match after match, with little regard for whose turn it is.
var friends = cast{
	name: "match", room: matchRooms[0],
	parts: []part{{"host", 1, 1, matchHostRequest, nil}, {"friend", 3, 2, contestantRequest, nil}},
	proves: func(event check.Event) bool {
		return event.Received != nil && check.Look(event.Received.Diff, "match", "phase") == "build"
	},
	end: endMatch,
}

func matchHostRequest(random *rand.Rand, now sight) check.Request {
	switch {
	case check.Look(now.state, "match", "status") != "playing":
		return check.Request{Type: "match_start", Fresh: random.IntN(4) == 0}
	case random.IntN(60) == 0:
		return check.Request{Type: "match_stop"}
	}
	return contestantRequest(random, now)
}

func contestantRequest(random *rand.Rand, now sight) check.Request {
	switch roll := random.IntN(10); {
	case check.Look(now.state, "match", "runner") == now.member:
		return command("", pick(random, "w", "a", "a", "s", "s", "d", "d"))
	case roll == 0:
		return check.Request{Type: "match_pass"}
	case roll == 1:
		return check.Request{Type: "match_plan", Text: obstacle(random, now.state)}
	case roll < 4 || check.Look(now.state, "match", "status") != "playing":
		return check.Request{Type: "match_aim", Text: obstacle(random, now.state)}
	}
	return command("", obstacle(random, now.state))
}

// obstacle is an edit on a random cell, which the match may well refuse.
func obstacle(random *rand.Rand, board check.State) string {
	cell := fmt.Sprint(random.IntN(int(board["height"].(float64))), random.IntN(int(board["width"].(float64))))
	switch board["game"] {
	case "frogger":
		return pick(random, "b ", "b ", "r ") + cell
	case "maze":
		return "put " + cell + pick(random, " #", " M")
	}
	return "put " + cell + pick(random, " #", " X")
}

// endMatch leaves a room with no clock running.
func endMatch(r *watch) { endWith(r, "match_stop") }

func TestAMatchGoesOnAcrossNodesKilledInEachPhase(t *testing.T) {
	t.Parallel()
	store := redistest.Start(t)
	nodes := startNodes(t, store, store)
	r := openRoomWith(t, `{"game": "survival", "level": "P......E\n........\n........"}`, nodes...)
	ann, bob := r.host(nodes[0]), r.join(nodes[1], "bob", "")
	killAll := func(phase string) {
		t.Helper()
		standing := func(s *socket) any {
			return check.Merge(check.Look(s.look().state, "match").(check.State), check.State{"deadline": nil, "away": nil})
		}
		ann.waitFor(phase, func(now sight) bool { return check.Look(now.state, "match", "phase") == phase })
		before := standing(ann)
		for _, n := range nodes {
			n.kill()
		}
		for _, n := range nodes {
			n.start()
		}
		ann, bob = r.join(ann.node, "ann", r.hostToken), r.join(bob.node, "bob", bob.look().token)
		// A result shows for only a few seconds, which a slow machine may spend on starting the nodes.
		if after := standing(bob); phase != "between" && !reflect.DeepEqual(after, before) {
			t.Fatalf("killed in the %s phase, the match went from %v to %v", phase, before, after)
		}
	}
	made := 0
	play := func(s *socket, commands ...string) {
		t.Helper()
		for _, text := range commands {
			made++
			ann.waitForSeq(s.do(command(fmt.Sprint(made), text)))
		}
	}

	ann.do(check.Request{Type: "match_start", ID: "start"})
	play(ann, "d")
	killAll("run")
	play(ann, "d")
	killAll("build")
	play(bob, "put 0 5 #")
	play(ann, "s", "d", "d", "d", "d")
	play(ann, "d", "w")
	killAll("between")
	bob.waitFor("his run", func(now sight) bool { return check.Look(now.state, "match", "turn") == now.member })
	want := check.State{ann.look().member: 20.0, bob.look().member: 2.0}
	if scores := check.Look(bob.look().state, "match", "scores"); !reflect.DeepEqual(scores, want) {
		t.Errorf("the scores are %v, want %v", scores, want)
	}
	endMatch(r.watch)
	r.verify()
}

// BenchmarkMatches plays 100 matches at once on one node, each at five requests a
// second. One in five is against the hard computer, and the rest are among four.
// An operation is one request in every match, so -benchtime 150x takes 30 s.
func BenchmarkMatches(b *testing.B) {
	const matches = 100
	n := startNode(b, rig.Program(b))
	var tables []*table
	for i := range matches {
		r := openRoomWith(b, matchRooms[i%len(matchRooms)], n)
		t := &table{random: rand.New(rand.NewPCG(uint64(i), 0)), sockets: []*socket{r.host(n)}}
		for len(t.sockets) < 4 && i%5 != 0 {
			t.sockets = append(t.sockets, r.join(n, "friend", ""))
		}
		tables = append(tables, t)
	}

	b.ResetTimer()
	var playing sync.WaitGroup
	for _, t := range tables {
		playing.Go(func() { t.play(b.Context(), b.N) })
	}
	playing.Wait()
	b.StopTimer()

	var waits []time.Duration
	for _, t := range tables {
		waits = append(waits, t.refereeWaits(b)...)
	}
	if slices.Sort(waits); len(waits) > 0 {
		b.ReportMetric(float64(len(waits)), "edits")
		for _, percent := range []int{50, 99} {
			b.ReportMetric(waits[len(waits)*percent/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percent))
		}
		b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "max-ms")
	}
	b.ReportMetric(0, "ns/op")
}

// table is the contestants of one room, the host first.
type table struct {
	random  *rand.Rand
	sockets []*socket
}

// play sends on its own clock, whatever became of earlier requests. It starts
// afresh when a round ends, so that the referee is never idle.
func (t *table) play(ctx context.Context, requests int) {
	const interval = time.Second / 5
	start := time.Now().Add(time.Duration(t.random.Int64N(int64(interval))))
	for i := 0; i < requests && rest(ctx, time.Until(start.Add(time.Duration(i)*interval))); i++ {
		sender, state := t.sockets[0], t.sockets[0].look().state
		hasTurn := func(s *socket) bool { return s.look().member == check.Look(state, "match", "turn") }
		if turn := slices.IndexFunc(t.sockets, hasTurn); turn >= 0 {
			sender = t.sockets[turn]
		}
		request := command("", pick(t.random, "w", "a", "s", "d"))
		switch {
		case check.Look(state, "match", "status") != "playing":
			sender, request = t.sockets[0], check.Request{Type: "match_start", Computer: "hard", Fresh: true}
		case check.Look(state, "match", "builder") == nil:
			sender, request = t.sockets[0], check.Request{Type: "match_stop"}
		case check.Look(state, "match", "turn") == "computer":
			continue
		case check.Look(state, "match", "phase") == "build":
			request.Text = obstacle(t.random, state)
		}
		request.ID = fmt.Sprint(i)
		sender.send(request)
	}
}

// refereeWaits are the times to the answers of the edits that took a search:
// those accepted, and those refused for leaving no way to win.
func (t *table) refereeWaits(b *testing.B) (waits []time.Duration) {
	for _, s := range t.sockets {
		edits := map[string]time.Time{}
		for _, event := range s.recorded().Events {
			if event.Sent != nil && len(event.Sent.Text) > 1 {
				edits[event.Sent.ID] = event.At
				s.waitForAnswer(event.Sent.ID)
			}
		}
		for _, event := range s.recorded().Events {
			if m := event.Received; m != nil && !edits[m.ID].IsZero() {
				if m.Type != "ack" && m.Code != "refused" {
					b.Fatalf("an edit got %+v", m)
				}
				if m.Type == "ack" || strings.Contains(m.Message, "way to win") {
					waits = append(waits, event.At.Sub(edits[m.ID]))
				}
			}
		}
	}
	return waits
}
