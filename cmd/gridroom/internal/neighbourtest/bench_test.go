//go:build linux

package neighbourtest

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

func TestMain(m *testing.M) {
	if url := os.Getenv(quietVariable); url != "" {
		log.Fatal(playQuietly(url))
	}
	rig.Main(m)
}

const (
	memoryCapMiB = 256
	// The quiet class is watched for at least this long, idle and under load.
	shortestWatch = 3 * time.Second
	longestLoad   = 90 * time.Second
)

// scene is a server on which a loud class of some size is about to act.
type scene struct {
	*rig.Server
	b    *testing.B
	ctx  context.Context
	dir  string
	size int
}

func BenchmarkNeighbour(b *testing.B) {
	for _, load := range loads {
		for _, size := range []int{40, 400} {
			b.Run(fmt.Sprintf("%s/%d", load.name, size), func(b *testing.B) {
				ctx, cancel := context.WithTimeout(b.Context(), longestLoad)
				defer cancel()
				s := &scene{b: b, ctx: ctx, dir: b.TempDir(), size: size}
				s.measure(load.prepare(s))
			})
		}
	}
}

func (s *scene) serve(flags ...string) {
	s.Server = rig.Serve(s.b, append([]string{"--data", s.dir}, flags...)...)
}

func (s *scene) measure(load func()) {
	b, quiet := s.b, startQuietClass(s)
	peakMiB := s.capMemory()
	cpu := func() float64 { return s.Metric(b, "process_cpu_seconds_total") }

	before := cpu()
	idle := quiet.watch(func() {})
	between := cpu()
	loud := quiet.watch(load)
	spent := cpu() - between - (between-before)*loud.took.Seconds()/idle.took.Seconds()

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(millis(idle.p99()), "idle-p99-ms")
	b.ReportMetric(millis(loud.p99()), "p99-ms")
	b.ReportMetric(millis(loud.slowestAnswer), "hint-or-read-ms")
	b.ReportMetric(max(0, spent)*1000/float64(s.size), "cpu-ms/student")
	b.ReportMetric(peakMiB(), "peak-MiB")
	if limit := max(3*idle.p99(), 50*time.Millisecond); loud.p99() > limit {
		// A failed benchmark prints no metrics.
		b.Errorf("the quiet class's p99 went from %v to %v; its slowest answer took %v, at %.1f ms of CPU a student and %.0f MiB",
			idle.p99(), loud.p99(), loud.slowestAnswer, spent*1000/float64(s.size), peakMiB())
	}
	if loud.slowestAnswer > 5*time.Second {
		b.Errorf("the quiet class waited %v for a hint or a read", loud.slowestAnswer)
	}
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

// capMemory kills the server once its anonymous memory passes the cap, as a
// container's limit would. Mapped files do not count, since the kernel can drop them.
func (s *scene) capMemory() (peakMiB func() float64) {
	ctx, stop := context.WithCancel(s.ctx)
	peak := make(chan float64, 1)
	go func() {
		var most float64
		for ctx.Err() == nil && most <= memoryCapMiB {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Cmd.Process.Pid))
			_, resident, _ := strings.Cut(string(status), "RssAnon:")
			var kib float64
			_, _ = fmt.Sscan(resident, &kib) // It stays 0 once the process has gone.
			most = max(most, kib/1024)
			time.Sleep(20 * time.Millisecond)
		}
		if most > memoryCapMiB {
			s.b.Errorf("the server passed %d MiB, and was killed", memoryCapMiB)
			_ = s.Cmd.Process.Kill()
		}
		peak <- most
	}()
	peakMiB = sync.OnceValue(func() float64 {
		stop()
		return <-peak
	})
	s.b.Cleanup(func() { peakMiB() })
	return peakMiB
}

func (s *scene) must(err error) {
	s.b.Helper()
	testkit.Must(s.b, err)
}
