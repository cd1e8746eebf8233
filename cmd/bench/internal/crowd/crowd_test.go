package crowd

import (
	"bufio"
	"errors"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"
)

// relay gathers five viewers on a server of the floor's kind, whose last viewer
// is sent whatever tamper makes of each move.
func relay(t *testing.T, tamper func(move string, conn net.Conn) string) *Crowd {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	var viewers []net.Conn
	serve := func(conn net.Conn) {
		defer conn.Close()
		for lines, joined := bufio.NewScanner(conn), false; lines.Scan(); joined = true {
			mu.Lock()
			if line := lines.Text() + "\n"; joined {
				for i, viewer := range viewers {
					if i == len(viewers)-1 {
						line = tamper(line, viewer)
					}
					_, _ = viewer.Write([]byte(line))
				}
			} else {
				viewers = append(viewers, conn)
				_, _ = conn.Write([]byte(line))
			}
			mu.Unlock()
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serve(conn)
		}
	}()
	c, err := New(t.Context(), netip.MustParseAddrPort(listener.Addr().String()), []Room{Floor("a")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		listener.Close()
		c.Close()
	})
	if err := c.Join(5, Gradually); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestPlayCountsEveryUpdate(t *testing.T) {
	c := relay(t, func(move string, _ net.Conn) string { return move })
	play, err := c.Play(40, time.Second/4, patience)
	if err != nil || play.Updates != 50 || play.StepBytes != len(relayed(9))+1 {
		t.Errorf("10 moves to 5 viewers gave %+v, %v", play, err)
	}
}

func TestPlayFailsUnlessEveryViewerEndsOnTheLastMove(t *testing.T) {
	for name, c := range map[string]struct {
		last  func(move string, conn net.Conn) string
		grace time.Duration
		is    func(error) bool
	}{
		"lost": {
			func(string, net.Conn) string { return "" }, time.Second / 4,
			func(err error) bool { return errors.Is(err, ErrBehind) },
		},
		"stale": {
			func(string, net.Conn) string { return string(relayed(1)) + "\n" }, patience,
			func(err error) bool { return err != nil && strings.Contains(err.Error(), "turn 1 came after turn 9") },
		},
		"dropped": {
			func(_ string, conn net.Conn) string { conn.Close(); return "" }, patience,
			func(err error) bool { return errors.Is(err, ErrDropped) },
		},
	} {
		crowd := relay(t, func(move string, conn net.Conn) string {
			if lastTurn([]byte(move)) == 10 {
				return c.last(move, conn)
			}
			return move
		})
		if _, err := crowd.Play(40, time.Second/4, c.grace); !c.is(err) {
			t.Errorf("with the last move %s, Play returned %v", name, err)
		}
	}
}

func TestEachMoveOfAMergedMessageHasItsOwnDelay(t *testing.T) {
	const ms = time.Millisecond
	// The delays are 1, 2, 12 and 22 ms.
	play := Play{Updates: 4, period: 10 * ms, receipts: []receipt{{2 * ms, 3}, {ms, 1}}}
	for share, want := range map[float64]time.Duration{0.25: ms, 0.5: 2 * ms, 0.75: 12 * ms, 0.99: 22 * ms} {
		if got := play.Delay(share); got != want {
			t.Errorf("%v of the updates took %v, not %v", share, want, got)
		}
	}
}

func TestAGapBetweenPatchesIsAnError(t *testing.T) {
	seq := 3
	if _, err := (Gridroom{}).read([]byte(`{"type":"patch","from":4,"seq":5,"diff":{}}`), &seq); err == nil {
		t.Error("a patch from 4 was applied to state 3")
	}
}
