package crowd

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"

	"golang.org/x/sys/unix"
)

// The WebSocket libraries need a goroutine for each socket, which would make the
// generator as costly as the servers, so the client's half of RFC 6455 is here.
const (
	opContinue = 0x0
	opText     = 0x1
	opBinary   = 0x2
	opClose    = 0x8
	opPing     = 0x9
	opPong     = 0xa
	finalBit   = 0x80
	maskBit    = 0x80
)

// ErrDropped means that the server closed a viewer's connection.
var ErrDropped = errors.New("the server closed the connection")

// stream is what a socket's next bytes are.
type stream int

const (
	upgradeReply stream = iota
	frames
	lines
	polls
)

type viewer struct {
	room    *room
	fd      int // -1 once closed
	stream  stream
	in      []byte // the start of a frame or line
	partial []byte // the start of a fragmented message
	out     []byte
	// These are for one who polls.
	pollPath, token string

	narrow, stalled, joined bool
	turn, seq               int
}

func (v *viewer) dial(server netip.AddrPort) (err error) {
	if v.fd, err = unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0); err != nil {
		return err
	}
	err = errors.Join(
		unix.SetsockoptInt(v.fd, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1),
		// Closing resets, so that no port lingers into the next run.
		unix.SetsockoptLinger(v.fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1}),
	)
	if v.narrow {
		// The server's send buffer is sized from the segment, which on loopback is
		// 64 KiB and would give megabytes to fill.
		err = errors.Join(err,
			unix.SetsockoptInt(v.fd, unix.SOL_SOCKET, unix.SO_RCVBUF, 4<<10),
			unix.SetsockoptInt(v.fd, unix.IPPROTO_TCP, unix.TCP_MAXSEG, 536),
		)
	}
	err = errors.Join(err,
		unix.Connect(v.fd, &unix.SockaddrInet4{Addr: server.Addr().As4(), Port: int(server.Port())}),
		unix.SetNonblock(v.fd, true),
	)
	if err != nil {
		v.close()
	}
	return err
}

func (v *viewer) close() {
	if v.fd >= 0 {
		_ = unix.Close(v.fd)
		v.fd, v.out = -1, nil
	}
}

func upgradeRequest(server netip.AddrPort, path string) []byte {
	return fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: Z3JpZHJvb20gYmVuY2ggIQ==\r\n\r\n", path, server)
}

// send queues a message. Those that start as JSON go as text.
func (c *Crowd) send(v *viewer, message []byte) {
	switch {
	case v.stream == lines:
		c.write(v, append(message, '\n'))
	case message[0] == '{':
		c.write(v, clientFrame(opText, message))
	default:
		c.write(v, clientFrame(opBinary, message))
	}
}

// clientFrame masks with a key of zero, which leaves the payload as it is.
func clientFrame(op byte, payload []byte) []byte {
	frame := append(make([]byte, 0, 8+len(payload)), finalBit|op)
	if len(payload) < 126 {
		frame = append(frame, maskBit|byte(len(payload)))
	} else {
		frame = binary.BigEndian.AppendUint16(append(frame, maskBit|126), uint16(len(payload)))
	}
	return append(append(frame, 0, 0, 0, 0), payload...)
}

func (c *Crowd) write(v *viewer, data []byte) {
	if len(v.out) == 0 {
		c.unsent = append(c.unsent, v)
	}
	v.out = append(v.out, data...)
}

// flush never blocks: what a socket will not take waits for the next poll.
func (c *Crowd) flush() error {
	waiting := c.unsent[:0]
	for _, v := range c.unsent {
		written, err := unix.Write(v.fd, v.out)
		switch {
		case err == nil:
			v.out = v.out[written:]
		case errors.Is(err, unix.EAGAIN):
		case v.stalled:
			v.close()
		default:
			return fmt.Errorf("%w: %w", ErrDropped, err)
		}
		if len(v.out) > 0 {
			waiting = append(waiting, v)
		}
	}
	c.unsent = waiting
	return nil
}

func (c *Crowd) read(v *viewer) error {
	count, err := unix.Read(v.fd, c.buffer[:])
	if errors.Is(err, unix.EAGAIN) {
		return nil
	}
	if count <= 0 {
		return errors.Join(ErrDropped, err)
	}
	data := c.buffer[:count]
	if len(v.in) > 0 {
		v.in = append(v.in, data...)
		data = v.in
	}
	for len(data) > 0 {
		used, err := c.consume(v, data)
		if err != nil {
			return err
		}
		if used == 0 {
			break
		}
		data = data[used:]
	}
	v.in = append(v.in[:0], data...)
	return nil
}

// consume acts on the first whole thing in data and returns its size, or 0.
func (c *Crowd) consume(v *viewer, data []byte) (int, error) {
	switch v.stream {
	case lines:
		line, _, whole := bytes.Cut(data, []byte("\n"))
		if !whole {
			return 0, nil
		}
		return len(line) + 1, c.hear(v, line, len(line)+1)
	case polls:
		return c.consumePoll(v, data)
	case upgradeReply:
		head, _, whole := bytes.Cut(data, []byte("\r\n\r\n"))
		if !whole {
			return 0, nil
		}
		if !bytes.HasPrefix(head, []byte("HTTP/1.1 101")) {
			return 0, fmt.Errorf("the upgrade was refused: %.40q", head)
		}
		v.stream = frames
		if hello := v.room.hello(v.room.player == v); hello != nil {
			c.send(v, hello)
		}
		return len(head) + 4, nil
	}
	payload, size := serverFrame(data)
	if size == 0 {
		return 0, nil
	}
	switch op := data[0] & 0xf; {
	case op == opClose:
		return 0, fmt.Errorf("%w: %q", ErrDropped, payload)
	case op == opPing:
		c.write(v, clientFrame(opPong, payload))
	case data[0]&finalBit == 0:
		v.partial = append(v.partial, payload...)
	case op == opContinue:
		whole := append(v.partial, payload...) //nolint:gocritic // The buffer is emptied for reuse below.
		v.partial = whole[:0]
		return size, c.hear(v, whole, len(whole))
	default:
		return size, c.hear(v, payload, size)
	}
	return size, nil
}

// serverFrame returns the first frame's payload and size, or 0 if it is not whole.
func serverFrame(data []byte) (payload []byte, size int) {
	if len(data) < 2 {
		return nil, 0
	}
	header, length := 2, int(data[1])
	switch {
	case length == 126 && len(data) >= 4:
		header, length = 4, int(binary.BigEndian.Uint16(data[2:]))
	case length == 127 && len(data) >= 10:
		header, length = 10, int(binary.BigEndian.Uint64(data[2:]))
	}
	if len(data) < header+length {
		return nil, 0
	}
	return data[header : header+length], header + length
}
