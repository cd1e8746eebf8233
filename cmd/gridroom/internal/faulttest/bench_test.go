//go:build linux

package faulttest

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit/redistest"
)

// BenchmarkThreeNodes has each of three nodes commit 200 edits a second to one
// room. An operation is one edit on every node, so -benchtime 4000x takes 20 s.
func BenchmarkThreeNodes(b *testing.B) {
	b.Run("loopback", func(b *testing.B) {
		server := redistest.Start(b)
		measureAcks(b, startNodes(b, server, server, server))
	})
	b.Run("third 2ms further", func(b *testing.B) {
		server := redistest.Start(b)
		far := redistest.StartProxy(b, server)
		far.SetLatency(2 * time.Millisecond)
		measureAcks(b, startNodes(b, server, server, far))
	})
}

// BenchmarkReplicas is what waiting for replicas adds to an ack, with one node that commits 200 edits a second.
func BenchmarkReplicas(b *testing.B) {
	for _, flags := range [][]string{{"--redis-wait-replicas=0"}, {}} {
		b.Run(fmt.Sprint("flags", flags), func(b *testing.B) {
			group := redistest.StartSentinelOfThree(b).Patient()
			measureAcks(b, []*node{startNode(b, rig.Program(b), append(redistest.Flags(group), flags...)...)})
		})
	}
}

func measureAcks(b *testing.B, nodes []*node) {
	const interval = time.Second / 200
	r := openRoom(b, nodes...)
	var editors []*socket
	for _, n := range nodes {
		editor := r.join(n, "editor", "")
		editor.do(check.Request{Type: "set_role", ID: "role", Role: "editor"})
		editors = append(editors, editor)
	}

	// The load is open: edits fall due together on all nodes, whatever became of
	// those before, and each is timed from when it was due.
	b.ResetTimer()
	start := time.Now()
	due := func(i int) time.Time { return start.Add(time.Duration(i) * interval) }
	var sending sync.WaitGroup
	for row, editor := range editors {
		sending.Go(func() {
			for i := range b.N {
				time.Sleep(time.Until(due(i)))
				editor.send(command(fmt.Sprint(i), []string{fmt.Sprintf("l %d 0 8", row+1), fmt.Sprint("c ", row+1)}[i%2]))
			}
		})
	}
	sending.Wait()
	for _, editor := range editors {
		editor.waitForAnswer(fmt.Sprint(b.N - 1))
	}
	b.StopTimer()

	for i, editor := range editors {
		var waits []time.Duration
		for _, event := range editor.recorded().Events {
			if m := event.Received; m != nil && m.Type == "ack" && m.ID != "role" {
				waits = append(waits, event.At.Sub(due(len(waits))))
			}
		}
		if len(waits) != b.N {
			b.Fatalf("node %d acknowledged %d of %d edits", i+1, len(waits), b.N)
		}
		slices.Sort(waits)
		for _, percent := range []int{50, 99} {
			b.ReportMetric(waits[b.N*percent/100].Seconds()*1000, fmt.Sprintf("node%d-p%d-ms", i+1, percent))
		}
	}
	b.ReportMetric(0, "ns/op")
	r.verify()
}
