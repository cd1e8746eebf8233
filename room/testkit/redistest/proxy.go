package redistest

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gridroom/room/testkit"
)

// Proxy is a faulty network between one client and a standalone server without
// TLS. Its methods are safe from any goroutine.
type Proxy struct {
	listener net.Listener
	target   string
	latency  atomic.Int64
	silenced atomic.Bool
	dropped  atomic.Int64
	workers  sync.WaitGroup

	mu sync.Mutex
	// links is nil once the proxy has stopped.
	links map[*link]bool
	// dropMarker is what the next drops requests must hold.
	dropMarker []byte
	drops      int
}

// link is one connection through the proxy.
type link struct {
	client, server net.Conn
	subscriber     atomic.Bool
	// doomed links are cut at the server's next reply, and deaf ones hear no more.
	doomed, deaf atomic.Bool
}

// StartProxy listens on loopback and forwards to server.
func StartProxy(t testing.TB, server *Server) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	p := &Proxy{listener: listener, target: server.Addr(), links: map[*link]bool{}}
	p.workers.Go(p.accept)
	t.Cleanup(func() {
		_ = listener.Close()
		p.cutAll(nil)
		p.workers.Wait()
	})
	return p
}

// URL is the value for --redis.
func (p *Proxy) URL() string { return "redis://" + p.listener.Addr().String() }

// Mode is the value for --redis-mode.
func (*Proxy) Mode() string { return "standalone" }

// CAFile is empty.
func (*Proxy) CAFile() string { return "" }

// SetLatency adds to each round trip, half in each direction.
func (p *Proxy) SetLatency(roundTrip time.Duration) { p.latency.Store(int64(roundTrip)) }

// DropReplies lets the next count requests that hold marker reach the server, and
// cuts each one's connection in place of its reply. It replaces any earlier order.
func (p *Proxy) DropReplies(count int, marker string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.drops, p.dropMarker = count, []byte(marker)
}

// Dropped counts the replies that DropReplies has dropped.
func (p *Proxy) Dropped() int { return int(p.dropped.Load()) }

// SilencePubSub makes subscribers deaf, with their connections left open. One that
// has missed something stays deaf afterwards, so that it has to reconnect.
func (p *Proxy) SilencePubSub(silenced bool) { p.silenced.Store(silenced) }

// Cut closes every connection. New ones are still accepted.
func (p *Proxy) Cut() { p.cutAll(map[*link]bool{}) }

func (p *Proxy) cutAll(next map[*link]bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		l.close()
	}
	if p.links != nil {
		p.links = next
	}
}

func (l *link) close() {
	_ = l.client.Close()
	_ = l.server.Close()
}

func (p *Proxy) accept() {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", p.target)
		if err != nil {
			_ = client.Close()
			continue
		}
		l := &link{client: client, server: server}
		p.mu.Lock()
		if p.links == nil {
			l.close()
		} else {
			p.links[l] = true
		}
		p.mu.Unlock()
		p.workers.Go(func() { p.relay(l, client, server, p.passRequest) })
		p.workers.Go(func() { p.relay(l, server, client, p.passReply) })
	}
}

func (p *Proxy) passRequest(l *link, data []byte) bool {
	if bytes.Contains(data, []byte("$9\r\nsubscribe\r\n")) {
		l.subscriber.Store(true)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drops > 0 && !l.subscriber.Load() && bytes.Contains(data, p.dropMarker) && !l.doomed.Swap(true) {
		p.drops--
	}
	return true
}

func (p *Proxy) passReply(l *link, data []byte) bool {
	// After NOSCRIPT nothing has run, and the client sends the script on any link.
	if bytes.HasPrefix(data, []byte("-NOSCRIPT")) && l.doomed.Swap(false) {
		p.mu.Lock()
		p.drops++
		p.mu.Unlock()
	}
	if l.doomed.Swap(false) {
		p.dropped.Add(1)
		l.close()
		return false
	}
	if p.silenced.Load() && l.subscriber.Load() {
		l.deaf.Store(true)
	}
	return !l.deaf.Load()
}

// relay copies one direction. It goes on reading while data waits out its delay,
// so that latency does not limit throughput.
func (p *Proxy) relay(l *link, from, to net.Conn, pass func(*link, []byte) bool) {
	type parcel struct {
		data []byte
		due  time.Time
	}
	parcels := make(chan parcel, 1024)
	defer close(parcels)
	p.workers.Go(func() {
		for parcel := range parcels {
			time.Sleep(time.Until(parcel.due))
			_, _ = to.Write(parcel.data)
		}
		l.close()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.links, l)
	})
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if n > 0 && pass(l, buffer[:n]) {
			parcels <- parcel{bytes.Clone(buffer[:n]), time.Now().Add(time.Duration(p.latency.Load() / 2))}
		}
		if err != nil {
			return
		}
	}
}
