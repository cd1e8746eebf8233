//go:build unix

package openfiles

import (
	"math"
	"net"
	"syscall"
)

// Current returns the process's limit, which Go has raised as far as it may.
func Current() Limit {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil || limit.Cur > math.MaxInt32 {
		return 0
	}
	return Limit(limit.Cur)
}

func fileNumber(conn net.Conn) (number int) {
	if file, ok := conn.(syscall.Conn); ok {
		if raw, err := file.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { number = int(fd) })
		}
	}
	return number
}
