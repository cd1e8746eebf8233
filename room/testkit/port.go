package testkit

import (
	"math/rand/v2"
	"net"
	"strconv"
	"testing"
)

// These ports lie below those that systems hand out, so that no other socket
// takes a server's port while it is down.
const firstPort, portCount = 20000, 12000

// FreePort finds a free TCP port. It holds the UDP port of the same number
// until the test ends, which keeps other test processes off it.
func FreePort(t testing.TB) int {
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
			Must(t, listener.Close())
			return port
		}
	}
	t.Fatal("found no free port")
	return 0
}

// FreeAddress is loopback with a FreePort.
func FreeAddress(t testing.TB) string {
	t.Helper()
	return "127.0.0.1:" + strconv.Itoa(FreePort(t))
}
