package room_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"gridroom/room"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// doFroggerHomework has a student answer every question of the ready-made Frogger lesson, and win its challenge.
func doFroggerHomework(host *client, name string) {
	class := host.friend(name)
	defer class.leave()
	own := class.beginHomework()
	defer own.leave()
	// Random request ids are the ones that pack worst.
	for own.now().text("lesson.next") != "end" {
		own.do("lesson_next", "id", rand.Text())
		if own.now().at("poll.open") == true {
			own.do("vote", "choice", own.choices()[1], "id", rand.Text())
		} else if own.now().at("challenge") != nil {
			for _, command := range append([]string{"l 6 2 4", "l 3 2 6", "t 1 6"}, moves("wawawwdwddwdww")...) {
				own.do("command", "text", command, "id", rand.Text())
			}
			own.sees("status", "won")
		}
	}
}

// storedBytes is the size of the store as a new node counts it against its cap.
func (s *server) storedBytes() float64 {
	registry := prometheus.NewRegistry()
	room.NewNode(s.store, room.Config{Games: allGames, Metrics: registry}).Close()
	return gauge(s.t, registry, "gridroom_stored_bytes")
}

// BenchmarkHomeworkSpace reports what a student costs, their part of the class's own room included: the
// embedded file's pages in use, or all the memory that Redis frees when it is emptied. It also
// times the report, as read by a node that is new to the class.
func BenchmarkHomeworkSpace(b *testing.B) {
	const students, target = 1000, 20
	lesson, err := os.ReadFile("../docs/lessons/frogger.md")
	testkit.Must(b, err)
	teach := func(b *testing.B, s *server) {
		host := s.create(doc{"lesson": string(lesson), "pace": "own", "report_names": true})
		for done := 0; done < students; done += 100 {
			testkit.Together(b, 100, func(n int) error {
				doFroggerHomework(host, fmt.Sprint("Student Number ", done+n))
				return nil
			})
		}
		s.Close()
		node := room.NewNode(s.store, room.Config{Games: allGames})
		defer node.Close()
		began := time.Now()
		data, err := node.Report(b.Context(), host.code, host.token(), "")
		b.ReportMetric(time.Since(began).Seconds()*1000, "report-ms")
		expect(b, "those who won the challenge", s.read(data, err).list("challenges")[0]["solved"], students)
	}
	report := func(b *testing.B, bytes float64) {
		each := bytes / students / 1024
		b.ReportMetric(each, "KiB/student")
		if each > target {
			b.Errorf("a student takes %.1f KiB, and the target is %d", each, target)
		}
	}
	b.Run("embedded", func(b *testing.B) {
		for b.Loop() {
			s := startServer(b, room.StoreConfig{Dir: b.TempDir()}, room.Config{})
			teach(b, s)
			report(b, s.storedBytes())
		}
	})
	b.Run("Redis", func(b *testing.B) {
		for b.Loop() {
			redis := redistest.Start(b)
			s := startServer(b, room.StoreConfig{RedisURL: redis.URL()}, room.Config{})
			teach(b, s)
			b.ReportMetric(s.storedBytes()/students/1024, "counted-KiB/student")
			s.stop()
			used := func() float64 {
				bytes, err := strconv.ParseFloat(redis.Client().InfoMap(b.Context(), "memory").Item("Memory", "used_memory"), 64)
				testkit.Must(b, err)
				return bytes
			}
			full := used()
			redis.Do("flushall", "sync")
			report(b, full-used())
		}
	})
}
