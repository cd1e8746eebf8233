// Package crowd is the load generator: thousands of viewers on one thread and
// one epoll set, so that receiving a message costs less than sending it. It
// runs on Linux only. Nothing here is safe for concurrent use.
package crowd

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// The generator naps between empty polls instead of blocking in one. On
	// loopback the writer pays for waking a blocked reader, a cost that a server
	// with remote viewers does not have.
	nap = 100 * time.Microsecond
	// Few enough sockets a poll that moves still leave on time.
	pollBatch = 64
	// joinWindow is how many viewers are part-way in, unless all come at once.
	joinWindow = 64
	// patience bounds any wait that should succeed.
	patience = 30 * time.Second
)

// ErrBehind means that the server did not deliver in the time allowed.
var ErrBehind = errors.New("the server fell behind")

// Crowd is every viewer of one server.
type Crowd struct {
	ctx     context.Context
	server  netip.AddrPort
	epoll   int
	events  [pollBatch]unix.EpollEvent
	buffer  [64 << 10]byte
	rooms   []*room
	viewers []*viewer // indexed by their epoll data
	unsent  []*viewer // those with bytes to write

	joining int // viewers not yet in
	unacked int // requests not yet acknowledged
	owed    int // moves played that a reading viewer has not seen, summed over viewers
	busy    time.Duration
	play    *Play // being measured, or nil
}

type room struct {
	Room
	player  *viewer
	readers int // viewers that are not stalled
	moves   int // sent so far
	// Move number firstMove is the current Play's first here, due at firstDue.
	firstMove int
	firstDue  time.Time
}

// Arrival says how viewers join.
type Arrival int

// The ways to join.
const (
	Gradually Arrival = iota
	AtOnce
	// Narrow viewers join gradually, with tiny socket buffers, and are those that
	// Stall stops. Their delays are never measured.
	Narrow
	// Polling viewers join a Gridroom gradually, and follow it by long polling. None can be its player.
	Polling
)

// New makes an empty crowd for the rooms of a server. It gives up when ctx ends.
func New(ctx context.Context, server netip.AddrPort, rooms []Room) (*Crowd, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	c := &Crowd{ctx: ctx, server: server, epoll: epoll}
	for _, r := range rooms {
		c.rooms = append(c.rooms, &room{Room: r})
	}
	return c, nil
}

// Close drops every viewer.
func (c *Crowd) Close() {
	for _, v := range c.viewers {
		v.close()
	}
	_ = unix.Close(c.epoll)
}

// Join adds count viewers to each room, and waits until all have its state. A
// room's first viewer is also its player.
func (c *Crowd) Join(count int, arrival Arrival) error {
	for _, r := range c.rooms {
		for range count {
			if err := c.add(r, arrival); err != nil {
				return fmt.Errorf("connecting viewer %d: %w", len(c.viewers), err)
			}
			if arrival != AtOnce {
				if err := c.await("joining", func() bool { return c.joining < joinWindow }); err != nil {
					return err
				}
			}
		}
	}
	return c.await("joining", func() bool { return c.joining == 0 })
}

func (c *Crowd) add(r *room, arrival Arrival) error {
	v := &viewer{room: r, narrow: arrival == Narrow, turn: r.moves}
	if r.player == nil {
		r.player = v
	}
	path, err := r.path()
	if err != nil {
		return err
	}
	if err := v.dial(c.server); err != nil {
		return err
	}
	event := unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(len(c.viewers))}
	c.viewers = append(c.viewers, v)
	c.joining++
	r.readers++
	if err := unix.EpollCtl(c.epoll, unix.EPOLL_CTL_ADD, v.fd, &event); err != nil {
		return err
	}
	switch {
	case arrival == Polling:
		c.joinByPolling(v, path)
	case path == "":
		v.stream = lines
		c.send(v, r.hello(r.player == v))
	default:
		c.write(v, upgradeRequest(c.server, path))
	}
	return c.flush()
}

// Idle keeps reading, and answering pings, for a while.
func (c *Crowd) Idle(d time.Duration) error {
	end := time.Now().Add(d)
	return c.await("idling", func() bool { return time.Now().After(end) })
}

// AskAsPlayer sends a request from the first room's player and waits for its ack.
func (c *Crowd) AskAsPlayer(request string) error { return c.ask(c.viewers[:1], request) }

// AskAsEveryone sends a request from every viewer at once and waits for the acks.
func (c *Crowd) AskAsEveryone(request string) error { return c.ask(c.viewers, request) }

func (c *Crowd) ask(viewers []*viewer, request string) error {
	for _, v := range viewers {
		c.send(v, []byte(request))
	}
	c.unacked += len(viewers)
	return c.await("asking", func() bool { return c.unacked == 0 })
}

// Moves is how many moves each room's player has sent.
func (c *Crowd) Moves() int { return c.rooms[0].moves }

func (c *Crowd) await(doing string, done func() bool) error {
	deadline := time.Now().Add(patience)
	for !done() {
		err := c.poll()
		if err == nil && time.Now().After(deadline) {
			err = ErrBehind
		}
		if err != nil {
			return fmt.Errorf("%s: %w", doing, err)
		}
	}
	return nil
}

// poll writes what is waiting, and reads a batch of sockets or naps.
func (c *Crowd) poll() error {
	began := time.Now()
	if err := c.flush(); err != nil {
		return err
	}
	ready, err := unix.EpollWait(c.epoll, c.events[:], 0)
	if err != nil && !errors.Is(err, unix.EINTR) {
		return err
	}
	if ready <= 0 {
		pause := unix.NsecToTimespec(int64(nap))
		_ = unix.Nanosleep(&pause, nil)
		return c.ctx.Err()
	}
	for _, event := range c.events[:ready] {
		v := c.viewers[event.Fd]
		switch err := c.read(v); {
		case v.stalled && errors.Is(err, ErrDropped):
			v.close()
		case err != nil:
			return fmt.Errorf("viewer %d: %w", event.Fd, err)
		}
	}
	c.busy += time.Since(began)
	return c.ctx.Err()
}

// hear acts on one message, which took size bytes on the wire.
func (c *Crowd) hear(v *viewer, message []byte, size int) error {
	n, err := v.room.read(message, &v.seq)
	if err != nil {
		return err
	}
	if n.reply != nil {
		c.send(v, n.reply)
	}
	if n.acked {
		c.unacked--
	}
	if n.joined && !v.joined {
		v.joined = true
		c.joining--
	}
	if n.turn == 0 || n.turn == v.turn {
		return nil
	}
	if n.turn < v.turn || n.turn > v.room.moves {
		return fmt.Errorf("turn %d came after turn %d, with %d moves played", n.turn, v.turn, v.room.moves)
	}
	if !v.stalled {
		c.owed -= n.turn - v.turn
	}
	if c.play != nil && !v.narrow {
		c.play.record(v, n.turn, size)
	}
	v.turn = n.turn
	return nil
}
