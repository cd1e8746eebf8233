package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"gridroom/cmd/bench/internal/crowd"
)

// row is one load, and the servers that it is put on.
type row struct {
	name    string
	servers []string
	run     func(trial) error
}

var withCentrifuge = slices.Concat(stores, []string{centrifuge, tunedCentrifuge})

var withEveryPeer = slices.Concat(withCentrifuge, []string{colyseus, floor})

var rows = []row{
	{"lecture", withEveryPeer, lecture},
	{"hall", stores, hall},
	{"rooms", slices.Concat(stores, []string{durableCentrifuge, centrifuge}), manyRooms},
	{"rate", withCentrifuge, topRate},
	{"idle", withEveryPeer, idle},
	{"move", stores, oneMove},
	{"stall", stores, stall},
	{"rush", stores, rush},
	{"polling", stores, polling},
}

// steady fills a stage's rooms and measures an even run of moves.
func (t trial) steady(set setting, viewers int, rate float64, d, grace time.Duration) (m measured, err error) {
	err = t.onStage(set, func(s *stage) error {
		if err := s.Join(viewers, crowd.Gradually); err != nil {
			return err
		}
		m, err = s.measure(rate, d, grace)
		return err
	})
	return m, err
}

func lecture(t trial) error {
	m, err := t.steady(setting{}, 1000, 10, t.Duration, grace)
	if err != nil {
		return err
	}
	t.record(lectureCPU, m.microsPerUpdate())
	t.record(lectureP50, m.millis(0.5))
	t.record(lectureP99, m.millis(0.99))
	t.record(lectureBytes, float64(m.StepBytes))
	return nil
}

func hall(t trial) error {
	m, err := t.steady(setting{}, 5000, 5, t.Duration, grace)
	if err != nil {
		return err
	}
	t.record(hallCPU, m.microsPerUpdate())
	t.record(hallP99, m.millis(0.99))
	// Five moves a second leave even one core idle, so this takes many more.
	if m, err = t.steady(setting{unpinned: true}, 5000, 200, t.Duration/3, grace); err != nil {
		return err
	}
	t.record(hallCores, m.cpu.Seconds()/m.elapsed.Seconds())
	return nil
}

// polling has one player, on a socket, and 400 viewers on each transport in turn.
func polling(t trial) error {
	for _, way := range []struct {
		arrival  crowd.Arrival
		cpu, p99 figure
	}{{crowd.Gradually, socketCPU, socketP99}, {crowd.Polling, pollingCPU, pollingP99}} {
		err := t.onStage(setting{}, func(s *stage) error {
			if err := errors.Join(s.Join(1, crowd.Gradually), s.Join(400, way.arrival)); err != nil {
				return err
			}
			m, err := s.measure(5, t.Duration, grace)
			if err == nil {
				t.record(way.cpu, m.microsPerUpdate())
				t.record(way.p99, m.millis(0.99))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func manyRooms(t trial) error {
	const viewers = 30
	// The run is long so that it holds several collections, which set the p99.
	m, err := t.steady(setting{rooms: 200}, viewers, 2, 6*t.Duration, grace)
	if err != nil {
		return err
	}
	t.record(roomsCPU, m.microsPerUpdate())
	if m.redisCPU > 0 {
		t.record(roomsRedis, m.perUpdate(m.redisCPU))
	}
	if t.isGridroom() {
		t.record(roomsGarbage, m.allocated/float64(m.Updates/viewers)/1000)
	}
	t.record(roomsP50, m.millis(0.5))
	t.record(roomsP99, m.millis(0.99))
	return nil
}

func topRate(t trial) error {
	const limit = 100 * time.Millisecond
	guess, known := t.results.median(t.server, rateMoves)
	switch {
	case known:
	case t.isGridroom():
		guess = 20_000
	default:
		guess = 1000
	}
	var best measured
	rate, err := highestPassing(guess, func(rate float64) (bool, error) {
		m, err := t.steady(setting{}, 1000, rate, t.Duration/3, 5*limit)
		if errors.Is(err, crowd.ErrBehind) || errors.Is(err, crowd.ErrDropped) || err == nil && m.Delay(0.99) >= limit {
			return false, nil
		}
		best = m
		return true, err
	})
	if err != nil {
		return err
	}
	t.record(rateMoves, rate)
	t.record(rateBusy, 100*best.Busy)
	return nil
}

// highestPassing moves from a guess in growing strides until it has a rate that
// passes and one that fails, then narrows the gap to a fifth. The last to pass is the result.
func highestPassing(guess float64, passes func(float64) (bool, error)) (float64, error) {
	passed, failed := 0.0, math.Inf(1)
	for rate, stride := guess, 1.19; failed > passed*1.2; stride = min(stride*stride, 4) {
		ok, err := passes(rate)
		if err != nil {
			return 0, err
		}
		if ok {
			passed = rate
		} else {
			failed = rate
		}
		switch {
		case failed < 10:
			return 0, errors.New("not even 10 moves a second arrive in time")
		case passed == 0:
			rate /= stride
		case math.IsInf(failed, 1):
			rate *= stride
		default:
			rate = math.Sqrt(passed * failed)
		}
	}
	return passed, nil
}

// settle outlasts the presence update that follows joins and votes.
const settle = 1200 * time.Millisecond

// arrive returns what it cost the server for viewers to join and settle.
func (s *stage) arrive(viewers int, arrival crowd.Arrival) (usage, error) {
	return s.spend(func() error {
		if err := s.Join(viewers, arrival); err != nil {
			return err
		}
		return s.Idle(settle)
	})
}

func idle(t trial) error {
	const viewers = 10_000
	return t.onStage(setting{}, func(s *stage) error {
		spent, err := s.arrive(viewers, crowd.Gradually)
		if err != nil {
			return err
		}
		t.record(idleMemory, spent.kib/viewers)
		s.profile("heap", "heap?gc=1")()
		// One move shows that they are all still there.
		_, err = s.Play(1, time.Second, grace)
		return err
	})
}

func oneMove(t trial) error {
	// More than the history that a room keeps, so that trimming is included.
	const longHistory = 110_000
	for _, board := range []struct {
		side, history int
		bytes, cpu    figure
	}{
		{10, 0, smallBytes, smallCPU},
		{200, 0, largeBytes, largeCPU},
		{10, longHistory, oldBytes, oldCPU},
	} {
		err := t.onStage(setting{side: board.side}, func(s *stage) error {
			err := s.Join(1, crowd.Gradually)
			// In bursts, so that no move waits long enough to be given up.
			for err == nil && s.Moves() < board.history {
				_, err = s.Play(1e6, 5*time.Millisecond, grace)
			}
			if err != nil {
				return err
			}
			m, err := s.measure(250, t.Duration/3, grace)
			if err == nil {
				t.record(board.bytes, float64(m.StepBytes))
				t.record(board.cpu, m.microsPerUpdate())
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// flood is a rate that soon fills the buffers of a viewer who does not read.
const flood = 2000

func stall(t trial) error {
	moves := 0
	err := t.onStage(setting{}, func(s *stage) (err error) {
		moves, err = s.stallATenth()
		return err
	})
	if err != nil {
		return err
	}
	// History and garbage take memory too, so the comparison is with as many moves and no stall.
	return t.onStage(setting{}, func(s *stage) error {
		err := s.joinWithATenthNarrow()
		if err == nil {
			_, err = s.Play(flood, time.Duration(moves)*time.Second/flood, grace)
		}
		if err != nil {
			return err
		}
		return s.recordMemory(flowingMemory)
	})
}

func (s *stage) joinWithATenthNarrow() error {
	return errors.Join(s.Join(900, crowd.Gradually), s.Join(100, crowd.Narrow))
}

func (s *stage) recordMemory(f figure) error {
	used, err := usageOf(s.processes)
	if err == nil {
		s.record(f, used.kib/1024)
	}
	return err
}

// stallATenth returns how many moves it played.
func (s *stage) stallATenth() (moves int, err error) {
	// Both halves follow a flood, so that they differ only in the stall.
	half := func(p99 figure) error {
		if _, err := s.Play(flood, time.Second/2, grace); err != nil {
			return err
		}
		m, err := s.measure(20, s.Duration/2, grace)
		if err == nil {
			s.record(p99, m.millis(0.99))
		}
		return err
	}
	for _, step := range []func() error{
		s.joinWithATenthNarrow,
		func() error { return half(flowingP99) },
		func() error { return s.Stall(flood) },
		func() error { return half(stalledP99) },
		func() error { return s.recordMemory(stalledMemory) },
	} {
		if err := step(); err != nil {
			return 0, err
		}
	}
	dropped, err := s.Resume()
	if err != nil {
		return 0, err
	}
	counted, err := s.metric("gridroom_drops_total")
	if err == nil {
		s.record(stalledDropped, float64(dropped))
		s.record(stalledUncounted, math.Abs(float64(dropped)-counted))
	}
	return s.Moves(), err
}

func rush(t trial) error {
	if err := t.rushOf(1000, smallJoin, smallVote); err != nil {
		return err
	}
	return t.rushOf(5000, largeJoin, largeVote)
}

func (t trial) rushOf(viewers int, joinCPU, voteCPU figure) error {
	return t.onStage(setting{}, func(s *stage) error {
		profiled := s.profile(fmt.Sprint(viewers), "profile?seconds=3")
		defer profiled()
		joining, err := s.arrive(viewers, crowd.AtOnce)
		if err != nil {
			return err
		}
		voting, err := s.spend(func() error { return s.vote(viewers) })
		if err != nil {
			return err
		}
		t.record(joinCPU, joining.cpu.Seconds()*1e6/float64(viewers))
		t.record(voteCPU, voting.cpu.Seconds()*1e6/float64(viewers))
		return nil
	})
}

// vote has everyone vote at once, and checks the tally. The vote is for a step
// off the map, so that closing the poll plays nothing.
func (s *stage) vote(viewers int) error {
	if err := s.AskAsPlayer(`{"type":"poll_open","id":"open","kind":"move"}`); err != nil {
		return err
	}
	if err := s.AskAsEveryone(`{"type":"vote","id":"vote","choice":"w"}`); err != nil {
		return err
	}
	if err := s.Idle(settle); err != nil {
		return err
	}
	if err := s.AskAsPlayer(`{"type":"poll_close","id":"close"}`); err != nil {
		return err
	}
	state, err := s.readRoom(s.codes[0])
	if err == nil && state.Poll.Tally["w"] != viewers {
		err = fmt.Errorf("%d voted, and the tally is %v", viewers, state.Poll.Tally)
	}
	return err
}
