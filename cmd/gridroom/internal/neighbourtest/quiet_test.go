//go:build linux

package neighbourtest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// The quiet class is a process of its own. In the loud class's, its goroutines
// would queue behind those 400, and the wait would pass for the server's.
const quietVariable = "GRIDROOM_TEST_QUIET_CLASS"

// playQuietly has 30 people watch a frog walk, while its host asks for hints and reads.
// It prints when each of those began and how long it took, until one fails.
func playQuietly(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), longestLoad)
	defer cancel()
	server := client.Server{URL: url}
	room, err := server.CreateRoom(ctx, rig.Frogger)
	class := make([]*client.Conn, 30)
	for i := 0; i < len(class) && err == nil; i++ {
		var who client.Identity
		if i == 0 {
			who.Token = room.Token
		}
		class[i], err = server.Join(ctx, room.Code, who)
	}
	for row := 1; row <= 7 && err == nil; row++ {
		_, err = class[0].Command(ctx, fmt.Sprintf("l %d 3 5", row))
	}
	if err != nil {
		return err
	}

	failed := make(chan error)
	every := func(gap time.Duration, what string, do func(count int) error) {
		for count, ticks := 0, time.Tick(gap); ; count++ {
			<-ticks
			began := time.Now()
			if err := do(count); err != nil {
				failed <- err
			}
			fmt.Println(what, began.UnixNano(), int64(time.Since(began)))
		}
	}
	go every(40*time.Millisecond, "move", func(count int) error {
		seq, err := class[0].Command(ctx, rig.Stroll(count))
		for i := 1; i < len(class) && err == nil; i++ {
			_, err = class[i].WaitSeq(ctx, seq)
		}
		return err
	})
	go every(500*time.Millisecond, "answer", func(int) error {
		_, err := class[0].Request(ctx, "hint", nil)
		for _, path := range []string{"/members", "/history", "/export?format=input"} {
			if err == nil {
				err = download(ctx, url, room.Code+path, room.Token)
			}
		}
		return err
	})
	return <-failed
}

type quietClass struct {
	b *testing.B
	*testkit.Process
}

func startQuietClass(s *scene) quietClass {
	program, err := os.Executable()
	s.must(err)
	q := quietClass{s.b, testkit.Start(s.b, s.dir, []string{quietVariable + "=" + s.URL}, program)}
	q.AwaitOutput("answer")
	return q
}

type watched struct {
	// delays are from each move to the last viewer having it.
	delays              []time.Duration
	slowestAnswer, took time.Duration
}

func (w watched) p99() time.Duration {
	return slices.Sorted(slices.Values(w.delays))[(len(w.delays)-1)*99/100]
}

// watch returns how all that began during a load went, once that has all ended.
func (q quietClass) watch(load func()) (w watched) {
	from := time.Now()
	load()
	time.Sleep(shortestWatch - time.Since(from))
	to := time.Now()
	testkit.WaitFor(q.b, "the quiet class to carry on", func() bool {
		w = watched{took: to.Sub(from)}
		carriedOn := map[string]bool{}
		for line := range strings.Lines(q.Stdout.String()) {
			var what string
			var began int64
			var took time.Duration
			switch _, err := fmt.Sscan(line, &what, &began, &took); {
			case err != nil || began < from.UnixNano():
			case began > to.UnixNano():
				carriedOn[what] = true
			case what == "move":
				w.delays = append(w.delays, took)
			default:
				w.slowestAnswer = max(w.slowestAnswer, took)
			}
		}
		return len(carriedOn) == 2
	})
	return w
}
