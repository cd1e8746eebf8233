package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// The library keeps both buffers for a connection's life, and net/http's are
	// 4 KiB each. These fit a move and its patch.
	readBufferSize  = 128
	writeBufferSize = 256
	maxSmallHeader  = 4
	// kernelBuffer bounds what the system queues for a client who stops reading.
	kernelBuffer = 64 << 10
	// Larger buffers than maxPooled are left to the collector.
	maxPooled = 64 << 10
	// lastWrite is how long closing waits for a write in progress.
	lastWrite = 100 * time.Millisecond
)

// hijacker hands the library a link and small buffers in place of net/http's.
type hijacker struct {
	http.ResponseWriter
	link *link
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBuffer) // Only a bound: the default works too.
		h.link.direct = directTo(tcp)
	}
	h.link.Conn = conn
	reader := buffers.Reader // It stays if it holds a message sent right behind the request.
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, readBufferSize)
	}
	return h.link, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.link, writeBufferSize)), nil
}

var heldBuffers = sync.Pool{New: func() any { return new([]byte) }}

// link is a connection that, while corked, gathers writes into one.
type link struct {
	net.Conn

	mu     sync.Mutex
	held   *[]byte
	direct direct
}

func (l *link) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held == nil {
		return l.transmit(data)
	}
	*l.held = append(*l.held, data...)
	return len(data), nil
}

// transmit needs l.mu.
func (l *link) transmit(data []byte) (int, error) {
	taken := l.direct.write(data)
	if taken == len(data) {
		return taken, nil
	}
	rest, err := l.Conn.Write(data[taken:])
	return taken + rest, err
}

func (l *link) cork() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held = heldBuffers.Get().(*[]byte)
}

func (l *link) uncork() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	held := l.held
	if held == nil {
		return net.ErrClosed
	}
	l.held = nil
	_, err := l.transmit(*held)
	*held = (*held)[:0]
	if cap(*held) <= maxPooled {
		heldBuffers.Put(held)
	}
	return err
}

// Close first writes what is held, which may be the close frame.
func (l *link) Close() error {
	_ = l.SetWriteDeadline(time.Now().Add(lastWrite))
	_ = l.uncork()
	return l.cut()
}

// cut is the only way that the connection closes.
func (l *link) cut() error {
	_ = l.SetWriteDeadline(time.Now()) // A write that is stuck holds the lock.
	l.mu.Lock()
	defer l.mu.Unlock()
	l.direct = direct{}
	return l.Conn.Close()
}
