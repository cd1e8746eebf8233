package main

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridroom/cmd/bench/internal/crowd"
)

// The servers that can be measured.
const (
	embedded          = "gridroom-embedded"
	onRedis           = "gridroom-redis"
	centrifuge        = "centrifuge"
	durableCentrifuge = "centrifuge-durable"
	tunedCentrifuge   = "centrifuge-tuned"
	colyseus          = "colyseus"
	floor             = "floor"
)

var (
	stores     = []string{embedded, onRedis}
	allServers = slices.Concat(stores, []string{centrifuge, durableCentrifuge, tunedCentrifuge, colyseus, floor})
)

// grace is how long after the last move its updates may still arrive.
const grace = 30 * time.Second

// trial is one server's turn at one row, in one round.
type trial struct {
	*bench
	ctx    context.Context
	server string
	row    string
}

func (t trial) isGridroom() bool { return slices.Contains(stores, t.server) }

func (t trial) record(f figure, value float64) { t.results.add(t.row, t.server, f, value) }

// setting is what a stage starts with. The zero setting is one room with a
// 10 by 10 map, and the server and generator on a core each.
type setting struct {
	rooms, side int
	unpinned    bool
}

// stage is a fresh server with its rooms and their crowd.
type stage struct {
	trial
	*crowd.Crowd
	cores     []int
	dir       string
	command   []string
	processes []*process // the server is the last
	url       string
	adminURL  string
	codes     []string // of gridroom's rooms
}

// onStage runs scene against a fresh server. If that is gridroom, it then checks
// that every move was stored.
func (t trial) onStage(set setting, scene func(*stage) error) (err error) {
	s := &stage{trial: t, cores: t.cores[:1]}
	ours := t.cores[1:]
	if set.unpinned {
		s.cores, ours = t.cores, t.cores
	}
	if err := pinSelf(ours); err != nil {
		return err
	}
	if s.dir, err = os.MkdirTemp(t.dir, "stage"); err != nil {
		return err
	}
	defer s.strike()
	if err := s.prepare(); err != nil {
		return err
	}
	if err := errors.Join(s.start(), settleDisk(s.dir)); err != nil {
		return err
	}
	if err := s.gather(max(set.rooms, 1), max(set.side, 10)); err != nil {
		return err
	}
	if err := scene(s); err != nil || !t.isGridroom() {
		return err
	}
	return s.checkStored()
}

func (s *stage) prepare() error {
	switch s.server {
	case centrifuge, floor:
		s.command = []string{filepath.Join(s.bench.dir, s.server)}
	case tunedCentrifuge:
		s.command = []string{filepath.Join(s.bench.dir, centrifuge), "-tuned"}
	case durableCentrifuge:
		address, err := s.startRedis()
		s.command = []string{filepath.Join(s.bench.dir, centrifuge), "-redis", address}
		return err
	case colyseus:
		s.command = []string{"node", "colyseus/node_modules/.build/server.mjs"}
	default:
		return s.prepareGridroom()
	}
	return nil
}

func (s *stage) start() error {
	ready := " is serving on "
	if s.isGridroom() {
		ready = "metrics and profiles are on " // The line after.
	}
	server, urls, err := launch(s.ctx, s.cores, ready, s.command...)
	if err != nil {
		return err
	}
	s.processes, s.url = append(s.processes, server), urls[len(urls)-1]
	if s.isGridroom() {
		s.url, s.adminURL = urls[0], urls[1]
	}
	return nil
}

func (s *stage) gather(count, side int) (err error) {
	rooms := make([]crowd.Room, count)
	for i := range rooms {
		switch s.server {
		case centrifuge, durableCentrifuge, tunedCentrifuge:
			rooms[i] = crowd.Centrifuge(strconv.Itoa(i))
		case floor:
			rooms[i] = crowd.Floor(strconv.Itoa(i))
		case colyseus:
			rooms[i] = &crowd.Colyseus{URL: s.url}
		default:
			if rooms[i], err = s.createRoom(side); err != nil {
				return err
			}
		}
	}
	_, hostPort, _ := strings.Cut(s.url, "://")
	address, err := netip.ParseAddrPort(hostPort)
	if err != nil {
		return fmt.Errorf("the server's address %q: %w", s.url, err)
	}
	s.Crowd, err = crowd.New(s.ctx, address, rooms)
	return err
}

func (s *stage) strike() {
	for i := len(s.processes) - 1; i >= 0; i-- {
		s.processes[i].kill()
	}
	if s.Crowd != nil {
		s.Close()
	}
	_ = os.RemoveAll(s.dir)
}

// spend returns how much more the server, with its Redis, has used after work.
func (s *stage) spend(work func() error) (usage, error) {
	before, err := usageOf(s.processes)
	if err != nil {
		return usage{}, err
	}
	if err := work(); err != nil {
		return usage{}, err
	}
	after, err := usageOf(s.processes)
	return usage{after.cpu - before.cpu, after.redisCPU - before.redisCPU, after.kib - before.kib}, err
}

// measured is a run of moves and what it cost the server.
type measured struct {
	*crowd.Play
	usage
	elapsed time.Duration
	// allocated is in bytes, and only gridroom reports it.
	allocated float64
}

func (m measured) microsPerUpdate() float64 { return m.perUpdate(m.cpu) }

func (m measured) perUpdate(cpu time.Duration) float64 {
	return cpu.Seconds() * 1e6 / float64(m.Updates)
}

func (m measured) millis(share float64) float64 { return m.Delay(share).Seconds() * 1e3 }

// measure plays for a while unmeasured, so that heaps, compilers and the news of
// the joins settle, and then for d.
func (s *stage) measure(rate float64, d, grace time.Duration) (m measured, err error) {
	warmUp := min(d/4, 1500*time.Millisecond)
	if _, err := s.Play(rate, warmUp, grace); err != nil {
		return m, err
	}
	// Play ends with its last move. The next must not follow on its heels.
	if err := s.Idle(time.Duration(float64(time.Second) / rate)); err != nil {
		return m, err
	}
	// A heap profile is only as recent as the last collection, so each of these forces one.
	// With pprof's -base, the two give what the run allocated.
	s.profile(fmt.Sprintf("%.0f-heap-before", rate), "heap?gc=1")()
	defer func() { s.profile(fmt.Sprintf("%.0f-heap-after", rate), "heap?gc=1")() }()
	defer s.profile(fmt.Sprintf("%.0f-cpu", rate), fmt.Sprintf("profile?seconds=%.0f", max(d.Seconds(), 1)))()
	before, err := s.allocated()
	if err != nil {
		return m, err
	}
	began := time.Now()
	spent, err := s.spend(func() (err error) {
		m.Play, err = s.Play(rate, d, grace)
		return err
	})
	m.usage, m.elapsed = spent, time.Since(began)
	after, unread := s.allocated()
	m.allocated = after - before
	return m, errors.Join(err, unread)
}
