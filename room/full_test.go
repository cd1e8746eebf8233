package room_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"gridroom/room"
	"gridroom/room/testkit"
)

func TestAFullStoreSaysSoAndLeavesAHostInControl(t *testing.T) {
	var log testkit.Transcript
	registry := prometheus.NewRegistry()
	config := room.Config{MaxStoredBytes: 1 << 20, Metrics: registry, Log: slog.New(slog.NewTextHandler(&log, nil))}
	wantGauges := func(t *testing.T, value int) {
		t.Helper()
		families, err := registry.Gather()
		testkit.Must(t, err)
		var gauges []float64
		for _, family := range families {
			for _, metric := range family.GetMetric() {
				if family.GetName() == "gridroom_store_full" {
					gauges = append(gauges, metric.GetGauge().GetValue())
				}
			}
		}
		expect(t, "the gauges", gauges, []int{value, value})
	}
	storyWith(t, config, func(t *testing.T, s *server) {
		host, out, hog := s.frogger(), s.frogger(), s.frogger()
		student, pest := host.friend(""), host.friend("")
		out.friend("")
		out.do("breakout_open", "size", 1)
		poll := host.do("poll_open", "kind", "move")
		wantGauges(t, 0)
		for loads := 0; s.Ready(t.Context()) == nil && loads < 100; loads++ {
			hog.do("load", "game", "survival", "options", doc{"height": 200, "width": 200})
			time.Sleep(6 * time.Second)
		}
		expect(t, "readiness", codeOf(s.Ready(t.Context())), "full")
		wantGauges(t, 1)
		expect(t, "the warnings", strings.Count(log.String(), "so changes are refused"), 1)
		expect(t, "whether they give a remedy", strings.Contains(log.String(), "raise --max-stored-mib"), true)

		student.fails("full", "vote", "poll", poll, "choice", "a")
		host.fails("full", "configure", "settings", doc{"title": "More"})
		host.do("poll_cancel")
		host.fails("full", "command", "text", "a")
		host.configure(doc{"locked": true})
		host.configure(doc{"names": "generated"})
		host.configure(doc{"editing": "off"})
		host.do("remove", "member", pest.id)
		host.configure(doc{"locked": false})
		out.do("breakout_close")

		testkit.Must(t, s.Delete(t.Context(), hog.code, hog.token()))
		host.play("a")
		testkit.Must(t, s.Ready(t.Context()))
		wantGauges(t, 0)
	})
}
