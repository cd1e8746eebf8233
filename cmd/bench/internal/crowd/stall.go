package crowd

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Stall stops the Narrow viewers reading, and plays rate moves a second until
// the server's sockets to them will take no more.
func (c *Crowd) Stall(rate float64) error {
	if err := c.listenToNarrow(0); err != nil {
		return err
	}
	ports := map[int]bool{}
	for _, v := range c.viewers {
		if v.narrow {
			v.stalled = true
			v.room.readers--
			address, err := unix.Getsockname(v.fd)
			if err != nil {
				return err
			}
			ports[address.(*unix.SockaddrInet4).Port] = true
		}
	}
	for previous, began := 0, time.Now(); time.Since(began) < patience; {
		if _, err := c.Play(rate, time.Second/2, patience); err != nil {
			return err
		}
		queued, err := c.queuedFor(ports)
		if err != nil || previous > 0 && queued <= previous {
			return err
		}
		previous = queued
	}
	return errors.New("the stalled viewers' socket buffers did not fill")
}

// Resume lets the stalled viewers read again. It waits until each has caught up
// or turns out to have been dropped, and counts the dropped.
func (c *Crowd) Resume() (dropped int, err error) {
	if err := c.listenToNarrow(unix.EPOLLIN); err != nil {
		return 0, err
	}
	err = c.await("catching up", func() bool {
		dropped = 0
		for _, v := range c.viewers {
			if v.fd < 0 {
				dropped++
			} else if v.turn < v.room.moves {
				return false
			}
		}
		return true
	})
	return dropped, err
}

func (c *Crowd) listenToNarrow(events uint32) error {
	for i, v := range c.viewers {
		if v.narrow && v.fd >= 0 {
			event := unix.EpollEvent{Events: events, Fd: int32(i)}
			if err := unix.EpollCtl(c.epoll, unix.EPOLL_CTL_MOD, v.fd, &event); err != nil {
				return err
			}
		}
	}
	return nil
}

// queuedFor sums the kernel's send queues from the server to some client ports.
func (c *Crowd) queuedFor(ports map[int]bool) (total int, err error) {
	table, err := os.ReadFile("/proc/net/tcp")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(table)) {
		var ignored, from, to, queued int
		_, err := fmt.Sscanf(line, "%d: %x:%x %x:%x %x %x:", &ignored, &ignored, &from, &ignored, &to, &ignored, &queued)
		if err == nil && from == int(c.server.Port()) && ports[to] {
			total += queued
		}
	}
	return total, nil
}
