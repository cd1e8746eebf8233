//go:build !linux

package socket

import "net"

// direct is a short cut for writes that only Linux has.
type direct struct{}

func directTo(*net.TCPConn) direct { return direct{} }

func (direct) write([]byte) int { return 0 }
