package socket

import (
	"net"
	"unsafe"

	"golang.org/x/sys/unix"
)

// direct writes to a TCP socket without waiting. That spares the write the
// scheduler's and the poller's bookkeeping, and the kernel's layer for files,
// which together are a fifth of an update's cost. The zero direct takes nothing.
// It must be zeroed before the socket is closed, because descriptors are reused.
type direct struct {
	fd    int32
	valid bool
}

func directTo(conn *net.TCPConn) (d direct) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { d = direct{int32(fd), true} })
	}
	return d
}

// write returns how much the kernel took. An ordinary write of the rest waits
// for room, or finds the error.
func (d direct) write(data []byte) int {
	if !d.valid {
		return 0
	}
	taken, _, failure := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(d.fd),
		uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if failure != 0 {
		return 0
	}
	return int(taken)
}
