package hub_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/hub"
)

func (p *peer) endsWith(what, errorCode string, closeCode int) (acks int) {
	p.t.Helper()
	gotError, gotClose, acks := p.ending()
	same(p.t, what, fmt.Sprint(gotError, " ", int(gotClose)), fmt.Sprint(errorCode, " ", closeCode))
	return acks
}

func TestARefusedHelloGetsAnErrorAndACloseCode(t *testing.T) {
	s := startSite(t, setup{})
	code, token := s.create(`{"game":"frogger"}`)
	host, outcast := s.join(code, token), s.join(code, "")
	host.do("remove", fields{"member": outcast.id})
	outcast.endsWith("being removed", "removed", 4003)
	host.do("configure", fields{"settings": fields{"locked": true}})

	for _, c := range []struct {
		room, hello, code string
		status            int
	}{
		{code, `{"type":"take_seat","id":"1"}`, "bad_request", 4000},
		{code, `{"type":"hello","v":1,"token":"forged"}`, "bad_token", 4001},
		{code, `{"type":"hello","v":1,"token":"` + outcast.token + `"}`, "removed", 4003},
		{"BBBBBB", `{"type":"hello","v":1}`, "not_found", 4004},
		{code, `{"type":"hello","v":1}`, "locked", 4023},
		{code, `{"type":"hello","v":2,"token":7}`, "unsupported_version", 4026},
		{code, "{\"type\":\"hello\",\"v\":1,\"name\":\"\xff\"}", "bad_request", 1007},
		{code, strings.Repeat(" ", 4097), "too_large", 1009},
	} {
		p := s.dial(c.room)
		p.write(c.hello)
		p.endsWith(fmt.Sprintf("%.60q", c.hello), c.code, c.status)
	}
	s.call("DELETE", "/api/rooms/"+code, "", "Authorization", "Bearer "+token)
	host.endsWith("the room's end", "ended", 4010)
	same(t, "counted drops", s.hasMetric(`gridroom_drops_total{reason="removed"} 2`), true)
}

func TestOnlyAnUnreadableMessageEndsAConnection(t *testing.T) {
	s := startSite(t, setup{})
	code, token := s.create(`{"game":"frogger"}`)
	padded := func(id string, size int) string {
		request := `{"type":"set_name","name":"A","id":"` + id + `"}`
		return request + strings.Repeat(" ", size-len(request))
	}
	for token, limit := range map[string]int{"": 4 << 10, token: 128 << 10} {
		p := s.join(code, token)
		p.write("not JSON")
		same(t, "nonsense", p.next("error")["code"], "bad_request")
		p.write(padded("fits", limit))
		p.write(padded("over", limit+1))
		same(t, "the acks before the close", p.endsWith("a byte too many", "too_large", 1009), 1)
	}
	p := s.join(code, "")
	p.write("{\"type\":\"set_name\",\"id\":\"1\",\"name\":\"\xc3\"}")
	p.endsWith("half a character", "bad_request", 1007)
}

func TestAFullServerSaysSoAndStillTakesAHost(t *testing.T) {
	s := startSite(t, setup{Config: hub.Config{MaxConnections: 2}})
	code, token := s.create(`{"game":"frogger"}`)
	s.join(code, "")
	s.join(code, "")
	s.join(code, token).do("command", fields{"text": "a"})
	for _, line := range []string{"gridroom_connections 3", "gridroom_rooms 1", "gridroom_changes_total 1", "gridroom_commit_seconds_count 1"} {
		same(t, line, s.hasMetric(line), true)
	}
	for range 98 {
		s.join(code, token)
	}
	student := s.dial(code)
	student.write(`{"type":"hello","v":1}`)
	student.endsWith("a student too many", "full", 1013)
	same(t, "the drop is counted", s.hasMetric(`gridroom_drops_total{reason="full"} 1`), true)

	for !s.hasMetric("gridroom_connections 101") {
		runtime.Gosched()
	}
	s.join(code, token)
	s.dial(code).endsWith("a socket past the reserved places", "full", 1013)
}

func TestClosingTellsEverySocketToComeBack(t *testing.T) {
	s := startSite(t, setup{})
	code, token := s.create(`{"game":"frogger"}`)
	member, silent := s.join(code, token), s.dial(code)
	checker, _ := s.tryDial("/api/check/ws")
	checker.write(`{"type":"echo"}`)
	checker.next("echo")

	closed := make(chan struct{})
	go func() { s.close(); close(closed) }()
	for _, p := range []*peer{member, silent, checker} {
		p.endsWith("a restart", "<nil>", 1012)
	}
	<-closed
	s.dial(code).endsWith("a latecomer", "<nil>", 1012)
	same(t, "alive and ready", []int{s.get("/healthz").status, s.get("/readyz").status}, []int{200, 503})
}

func TestAClientHasTenSecondsToSayHello(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startSite(t, setup{pipes: true})
		code, _ := s.create(`{"game":"frogger"}`)
		began := time.Now()
		s.dial(code).endsWith("no hello", "bad_request", 1008)
		same(t, "the wait", time.Since(began), 10*time.Second)
	})
}

func TestASilentPlayerShowsAsAwayWithinThirtySeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startSite(t, setup{pipes: true})
		code, token := s.create(`{"game":"frogger"}`)
		s.join(code, token) // It never reads again, so writes to it are stuck and pings go unanswered.
		began, watcher := time.Now(), s.join(code, "")
		for away := false; !away; {
			away = watcher.next("presence")["seat_away"] == true
		}
		if took := time.Since(began); took > 30*time.Second {
			t.Errorf("it took %v", took)
		}
		same(t, "the drop is counted", s.hasMetric(`gridroom_drops_total{reason="silent"} 1`), true)

		// One who only reads, as a hidden tab does, stays.
		for time.Since(began) < 10*time.Minute {
			watcher.next("heartbeat")
		}
	})
}

func TestClosingDoesNotWaitForAClientWhoStoppedReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startSite(t, setup{pipes: true})
		code, token := s.create(`{"game":"frogger"}`)
		s.join(code, token).write(`{"type":"command","id":"1","text":"a"}`)
		began := time.Now()
		s.close()
		if took := time.Since(began); took > 2*time.Second {
			t.Errorf("it took %v", took)
		}
	})
}
