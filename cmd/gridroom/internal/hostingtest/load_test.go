//go:build linux

package hostingtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"gridroom/hub/client"
)

// A lecture hall shares one address, and the server has default settings.
func TestAThousandFromOneAddressLoadJoinAndCopy(t *testing.T) {
	const students, atOnce = 1000, 100
	s := serve(t)
	room, host := openRoom(t, s.Server, frogger)
	play(t, host, "l 7 3 5")

	ctx, began := within(t), time.Now()
	crowd, copies := make([]*client.Conn, students), make([]client.Room, students)
	// The race detector slows the clients so much that, all at once, some would miss their time to say hello.
	arriving := make(chan struct{}, atOnce)
	together(t, students, func(i int) (err error) {
		arriving <- struct{}{}
		defer func() { <-arriving }()
		device := client.Server{URL: s.URL, HTTPClient: s.wifi.client()}
		if err := loadPage(ctx, device.HTTPClient, s.URL, room.Code); err != nil {
			return err
		}
		if crowd[i], err = device.Join(ctx, room.Code, client.Identity{}); err != nil {
			return err
		}
		t.Cleanup(crowd[i].Close)
		body := strings.NewReader(fmt.Sprintf(`{"from": {"code": %q}}`, room.Code))
		status, reply, err := fetch(ctx, device.HTTPClient, s.URL+"/api/rooms", body)
		if status != http.StatusCreated {
			return fmt.Errorf("copying: status %d: %s: %w", status, reply, err)
		}
		return json.Unmarshal([]byte(reply), &copies[i])
	})
	t.Logf("%d students loaded the page, joined and made a copy in %v", students, time.Since(began).Round(time.Millisecond))

	play(t, host, "w")
	allSee(t, host, crowd...)
	codes := map[string]bool{}
	for _, own := range copies {
		codes[own.Code] = true
		state, err := s.ReadRoom(ctx, own.Code, own.Token)
		check(t, err)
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
func redisWork(t *testing.T, address string) (calls, sent int) {
	t.Helper()
	admin := redis.NewClient(&redis.Options{Addr: address})
	defer admin.Close()
	info, err := admin.InfoMap(within(t), "stats", "commandstats").Result()
	check(t, err)
	for name, stats := range info["Commandstats"] {
		if strings.HasPrefix(name, "cmdstat_eval") {
			var count int
			_, err := fmt.Sscanf(stats, "calls=%d", &count)
			check(t, err)
			calls += count
		}
	}
	sent, err = strconv.Atoi(info["Stats"]["total_net_output_bytes"])
	check(t, err)
	return calls, sent
}

func TestADroppedClassReturnsWithoutAStoreReadEach(t *testing.T) {
	const students = 400
	for _, cause := range []string{"the network drops", "the server is killed"} {
		t.Run(cause, func(t *testing.T) {
			store := startRedis(t)
			flags := []string{"--redis", "redis://" + store, "--listen", freeAddress(t)}
			s := serve(t, flags...)
			room, host := openRoom(t, s.Server, largestBoard)
			crowd := joinCrowd(t, s.Server, room.Code, students)
			callsBefore, sentBefore := redisWork(t, store)

			began := time.Now()
			if cause == "the network drops" {
				s.wifi.drop()
			} else {
				s.stop(t, syscall.SIGKILL)
				serve(t, flags...)
			}
			seq, err := host.Request(within(t), "configure", map[string]any{"settings": map[string]any{"title": "Back"}})
			check(t, err)
			ctx := within(t)
			together(t, students, func(i int) error {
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
	store := startRedis(t)
	s := serve(t, "--redis", "redis://"+store)
	room, _ := openRoom(t, s.Server, frogger)
	class := make([]socket, students)
	for i := range class {
		class[i] = dial(t, s, room.Code)
	}
	before, _ := redisWork(t, store)

	ctx := within(t)
	check(t, s.cmd.Process.Signal(syscall.SIGSTOP))
	for _, student := range class {
		check(t, student.send(ctx, map[string]any{"type": "hello", "v": 1}))
	}
	check(t, s.cmd.Process.Signal(syscall.SIGCONT))
	for _, student := range class {
		_, err := student.until(ctx, "snapshot")
		check(t, err)
	}

	after, _ := redisWork(t, store)
	t.Logf("%d hellos took %d calls to Redis", students, after-before)
	if after-before > students/2 {
		t.Error("the hellos did not share their calls")
	}
}
