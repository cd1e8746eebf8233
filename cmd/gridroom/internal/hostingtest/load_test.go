//go:build linux

package hostingtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// A lecture hall shares one address, and the server has default settings.
func TestAThousandFromOneAddressLoadJoinAndCopy(t *testing.T) {
	const students, atOnce = 1000, 100
	s := rig.Serve(t)
	room, host := rig.OpenRoom(t, s.Server, rig.Frogger)
	rig.Play(t, host, "l 7 3 5")

	ctx, began := testkit.Within(t), time.Now()
	crowd, copies := make([]*client.Conn, students), make([]client.Room, students)
	// The race detector slows the clients so much that, all at once, some would miss their time to say hello.
	arriving := make(chan struct{}, atOnce)
	testkit.Together(t, students, func(i int) (err error) {
		arriving <- struct{}{}
		defer func() { <-arriving }()
		device := client.Server{URL: s.URL, HTTPClient: s.Wifi.Client()}
		if err := rig.LoadPage(ctx, device.HTTPClient, s.URL, room.Code); err != nil {
			return err
		}
		if crowd[i], err = device.Join(ctx, room.Code, client.Identity{}); err != nil {
			return err
		}
		t.Cleanup(crowd[i].Close)
		body := strings.NewReader(fmt.Sprintf(`{"from": {"code": %q}}`, room.Code))
		status, reply, err := rig.Fetch(ctx, device.HTTPClient, s.URL+"/api/rooms", body)
		if status != http.StatusCreated {
			return fmt.Errorf("copying: status %d: %s: %w", status, reply, err)
		}
		return json.Unmarshal([]byte(reply), &copies[i])
	})
	t.Logf("%d students loaded the page, joined and made a copy in %v", students, time.Since(began).Round(time.Millisecond))

	rig.Play(t, host, "w")
	rig.AllSee(t, host, crowd...)
	codes := map[string]bool{}
	for _, own := range copies {
		codes[own.Code] = true
		state, err := s.ReadRoom(ctx, own.Code, own.Token)
		testkit.Must(t, err)
		if state.Rows[7] != "~~~LLL~~~" || state.Pieces["player"].Row != 8 {
			t.Fatalf("a copy holds %s", state.JSON)
		}
	}
	if len(codes) != students {
		t.Errorf("%d copies have %d codes", students, len(codes))
	}
}

// redisWork counts the scripts that a Redis has run, which is how gridroom does
// everything, and the bytes it has sent.
func redisWork(t *testing.T, server *redistest.Server) (calls, sent int) {
	t.Helper()
	info, err := server.Client().InfoMap(testkit.Within(t), "stats", "commandstats").Result()
	testkit.Must(t, err)
	for name, stats := range info["Commandstats"] {
		if strings.HasPrefix(name, "cmdstat_eval") {
			var count int
			_, err := fmt.Sscanf(stats, "calls=%d", &count)
			testkit.Must(t, err)
			calls += count
		}
	}
	sent, err = strconv.Atoi(info["Stats"]["total_net_output_bytes"])
	testkit.Must(t, err)
	return calls, sent
}

func TestADroppedClassReturnsWithoutAStoreReadEach(t *testing.T) {
	const students = 400
	for _, cause := range []string{"the network drops", "the server is killed"} {
		t.Run(cause, func(t *testing.T) {
			store := redistest.Start(t, "appendonly no")
			flags := append(redistest.Flags(store), "--listen", testkit.FreeAddress(t))
			s := rig.Serve(t, flags...)
			room, host := rig.OpenRoom(t, s.Server, largestBoard)
			crowd := rig.JoinCrowd(t, s.Server, room.Code, students)
			callsBefore, sentBefore := redisWork(t, store)

			began := time.Now()
			if cause == "the network drops" {
				s.Wifi.Drop()
			} else {
				s.Kill()
				rig.Serve(t, flags...)
			}
			seq, err := host.Request(testkit.Within(t), "configure", map[string]any{"settings": map[string]any{"title": "Back"}})
			testkit.Must(t, err)
			ctx := testkit.Within(t)
			testkit.Together(t, students, func(i int) error {
				_, err := crowd[i].WaitSeq(ctx, seq)
				return err
			})
			took := time.Since(began).Round(time.Millisecond)

			calls, sent := redisWork(t, store)
			calls, sent = calls-callsBefore, sent-sentBefore
			t.Logf("%d students were back in %v, for %d calls to Redis, which sent %d bytes", students, took, calls, sent)
			// Loading the room sends its board. Confirming its head sends a few bytes.
			const boardBytes = 200 * 200
			if sent > 10*boardBytes {
				t.Error("the class's return cost the store a read each")
			}
		})
	}
}

// How many arrivals share a call depends on how close they are, so here the
// server is held still until every hello is waiting for it.
func TestThoseWhoArriveTogetherShareTheirCallsToTheStore(t *testing.T) {
	const students = 400
	store := redistest.Start(t, "appendonly no")
	s := rig.Serve(t, redistest.Flags(store)...)
	room, _ := rig.OpenRoom(t, s.Server, rig.Frogger)
	class := make([]rig.Socket, students)
	for i := range class {
		class[i] = rig.Dial(t, s, room.Code)
	}
	before, _ := redisWork(t, store)

	ctx := testkit.Within(t)
	s.Pause()
	for _, student := range class {
		testkit.Must(t, student.Send(ctx, map[string]any{"type": "hello", "v": 1}))
	}
	s.Resume()
	for _, student := range class {
		_, err := student.Until(ctx, "snapshot")
		testkit.Must(t, err)
	}

	after, _ := redisWork(t, store)
	t.Logf("%d hellos took %d calls to Redis", students, after-before)
	if after-before > students/2 {
		t.Error("the hellos did not share their calls")
	}
}
