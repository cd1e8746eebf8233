package redistest

import (
	"math/rand/v2"
	"net"
	"strconv"
	"testing"
)

// These ports lie below those that systems hand out, so that no other socket
// takes a server's port while it is down.
const firstPort, portCount = 20000, 12000

// reservePort finds a free TCP port. It holds the UDP port of the same number
// until the test ends, which keeps other test processes off it.
func reservePort(t testing.TB) int {
	t.Helper()
	for range 100 {
		port := firstPort + rand.IntN(portCount)
		address := "127.0.0.1:" + strconv.Itoa(port)
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if listener, err := net.Listen("tcp", address); err == nil {
			check(t, listener.Close())
			return port
		}
	}
	t.Fatal("found no free port")
	return 0
}
