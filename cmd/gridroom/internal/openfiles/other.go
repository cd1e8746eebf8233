//go:build !unix

package openfiles

import "net"

// Current returns no limit, since only Unix has one that a server could meet.
func Current() Limit { return 0 }

func fileNumber(net.Conn) int { return 0 }
