// Package overview shows a class's hosts every board of a breakout.
package overview

import (
	"cmp"
	"sync/atomic"
	"time"

	"gridroom/room/internal/feed"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
)

const (
	// roundGap is a little over a second, so that it is still one on arrival.
	roundGap = 1050 * time.Millisecond
	// opensPerRound spreads the loading of a very large class's rooms.
	opensPerRound = 500
)

// Room is a room that is kept in memory until it is released.
type Room interface {
	// Frame is nil while the room is loading.
	Frame() *feed.Frame
	// Failed reports whether the room must be opened again.
	Failed() bool
	Release()
}

// Supervisor runs an overview just while a host on this node is there to see it.
// It belongs to the class's goroutine.
type Supervisor struct {
	Code  string
	Class *feed.Feed
	// Open returns nil if the node is closing.
	Open func(identity.Code) Room
	// Go starts a goroutine that the node waits for when it closes.
	Go func(func())

	running *overview
}

// Show says which breakout is open, and which hosts are watching it. With none it stops.
func (s *Supervisor) Show(breakout uint64, hosts []*feed.Viewer) {
	if s.running != nil && (len(hosts) == 0 || s.running.breakout != breakout) {
		close(s.running.stop)
		s.running = nil
	}
	if len(hosts) == 0 {
		return
	}
	starts := s.running == nil
	if starts {
		s.running = &overview{code: s.Code, breakout: breakout, class: s.Class, open: s.Open, stop: make(chan struct{})}
	}
	s.running.viewers.Store(new(hosts))
	if starts {
		s.Go(s.running.run)
	}
}

// overview has a goroutine of its own, and holds the groups' rooms while it runs.
type overview struct {
	code     string
	breakout uint64
	class    *feed.Feed
	open     func(identity.Code) Room
	viewers  atomic.Pointer[[]*feed.Viewer]
	stop     chan struct{}

	// Owned by the goroutine.
	groups []group
	hosts  map[*feed.Viewer]*host
}

func (o *overview) run() {
	defer func() {
		for _, held := range o.groups {
			if held.room != nil {
				held.room.Release()
			}
		}
	}()
	for {
		if class := o.class.Frame().State; class.Breakout.ID == o.breakout {
			o.openGroups(class)
			o.show(class)
		}
		select {
		case <-time.After(roundGap):
		case <-o.stop:
			return
		}
	}
}

// openGroups holds the rooms that it lacks, or that have failed.
func (o *overview) openGroups(class *model.State) {
	for len(o.groups) < len(class.Groups) {
		o.groups = append(o.groups, group{code: identity.Code{Room: o.code, Breakout: o.breakout, Group: len(o.groups) + 1}})
	}
	opened := 0
	for i := range o.groups {
		held := &o.groups[i]
		if held.room != nil && held.room.Failed() {
			held.room.Release()
			held.room = nil
		}
		if held.room == nil && opened < opensPerRound {
			held.room = o.open(held.code)
			opened++
		}
	}
}

func (o *overview) show(class *model.State) {
	groups := o.groups[:len(class.Groups)]
	for i := range groups {
		groups[i].refresh(class)
	}
	hosts := map[*feed.Viewer]*host{}
	for _, viewer := range *o.viewers.Load() {
		hosts[viewer] = cmp.Or(o.hosts[viewer], &host{})
		if viewer.Holds(feed.Boards) {
			continue // They have yet to read the last, and will get only the latest after it.
		}
		if message := hosts[viewer].next(class, groups); message != nil {
			viewer.Set(feed.Boards, message)
		}
	}
	o.hosts = hosts
}
