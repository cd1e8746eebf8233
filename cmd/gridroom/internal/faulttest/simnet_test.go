//go:build linux

package faulttest

import (
	"bytes"
	"context"
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// maxDelay is the most that the network adds to a write.
const maxDelay = 15 * time.Millisecond

// network carries one run of a simulated node's connections, in memory. It is that run's listener.
type network struct {
	arrivals chan net.Conn
	// life ends when the network is cut.
	life context.Context
	cut  context.CancelFunc
	// closed stops the listening.
	closed chan struct{}

	mu     sync.Mutex
	random *rand.Rand
	// thawed is open while the network holds all that it is given.
	thawed chan struct{}
}

func newNetwork(seed uint64) *network {
	n := &network{
		arrivals: make(chan net.Conn), closed: make(chan struct{}), random: rand.New(rand.NewPCG(seed, 2)), thawed: make(chan struct{}),
	}
	n.life, n.cut = context.WithCancel(context.Background())
	close(n.thawed)
	return n
}

func (n *network) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1} }

func (n *network) Close() error {
	close(n.closed)
	return nil
}

func (n *network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.arrivals:
		return conn, nil
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

func (n *network) dial() (net.Conn, error) {
	client, near := net.Pipe()
	far, server := net.Pipe()
	select {
	case n.arrivals <- server:
	case <-n.closed:
		return nil, errDown
	}
	go n.relay(near, far)
	go n.relay(far, near)
	return client, nil
}

func (n *network) freeze() (thaw func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	thawed := make(chan struct{})
	n.thawed = thawed
	return func() { close(thawed) }
}

// relay always reads, as a kernel's buffers would: fake time stands still while
// anything waits for a lock, and the server holds one as it writes. What was
// written before a close is still delivered.
func (n *network) relay(from, to net.Conn) {
	defer context.AfterFunc(n.life, func() { _, _ = from.Close(), to.Close() })()
	buffer := make([]byte, 1024)
	// Each piece is delivered by a timer of its own, once the one before it has been.
	before := make(chan struct{})
	close(before)
	for ended := false; !ended; {
		size, err := from.Read(buffer)
		piece, turn, done := bytes.Clone(buffer[:size]), before, make(chan struct{})
		n.mu.Lock()
		delay, thawed := time.Duration(n.random.Int64N(int64(maxDelay))), n.thawed
		n.mu.Unlock()
		time.AfterFunc(delay, func() {
			defer close(done)
			<-turn
			<-thawed
			if err != nil {
				_ = to.Close()
			} else {
				_, _ = to.Write(piece) // The other relay sees the close.
			}
		})
		before, ended = done, err != nil
	}
	<-before
}
