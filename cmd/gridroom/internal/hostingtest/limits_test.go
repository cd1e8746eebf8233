//go:build linux

package hostingtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

const (
	// The cap is on all that the process maps for writing, which is more than is resident.
	memoryCapMiB = 384
	// endless is twice the cap, so a server that buffered it would die.
	endless = 2 * memoryCapMiB << 20
)

// serveCapped starts a server that the kernel refuses memory past the cap.
func serveCapped(t *testing.T, flags ...string) *rig.Server {
	t.Helper()
	capped := fmt.Sprintf(`ulimit -d %d && GOMAXPROCS=2 exec "$@"`, memoryCapMiB<<10)
	return rig.ServeWith(t, t.TempDir(), []string{"sh", "-c", capped, "sh", rig.Program(t)}, flags...)
}

// survived checks that the server can still host a game.
func survived(t *testing.T, s *rig.Server) {
	t.Helper()
	rig.PlayThrough(t, s.Server, func() {})
	memory := regexp.MustCompile(`(?s)VmHWM:\s*(\d+).*VmData:\s*(\d+)`).FindStringSubmatch(testkit.ReadFile(t, "/proc", strconv.Itoa(s.Cmd.Process.Pid), "status"))
	t.Logf("the server has mapped %s KiB, of which at most %s were resident", memory[2], memory[1])
}

type filler struct{}

func (filler) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = 'a'
	}
	return len(into), nil
}

// converse sends raw bytes for as long as the server takes them, and returns all
// that it answers before it hangs up.
func converse(t *testing.T, s *rig.Server, request ...io.Reader) string {
	conn, err := s.Wifi.Dial(t.Context(), "tcp", s.Address())
	testkit.Must(t, err)
	defer conn.Close()
	testkit.Must(t, conn.SetDeadline(time.Now().Add(testkit.Patience)))
	// The start goes at once. Among thousands of goroutines, a new one could wait past the limit for headers.
	rest := io.MultiReader(request...)
	_, _ = io.CopyN(conn, rest, 1<<10)
	go func() { _, _ = io.Copy(conn, rest) }() // It ends with the connection.
	answer, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the server never hung up")
	}
	return string(answer)
}

const postRoom = "POST /api/rooms HTTP/1.1\r\nHost: gridroom\r\nContent-Type: application/json\r\n"

func TestOversizedRequestsAreRefusedUnread(t *testing.T) {
	t.Parallel()
	s := serveCapped(t)
	for start, want := range map[string]string{
		postRoom + fmt.Sprintf("Content-Length: %d\r\n\r\n", endless):               `^HTTP/1.1 413 (?s:.*)"too_large".*128 KiB`,
		postRoom + fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n", endless): `^HTTP/1.1 413 (?s:.*)"too_large".*128 KiB`,
		postRoom + "Cookie: ": `^HTTP/1.1 431 `,
		"GET /r/":             `^HTTP/1.1 431 `,
	} {
		if answer := converse(t, s, strings.NewReader(start), io.LimitReader(filler{}, endless)); !regexp.MustCompile(want).MatchString(answer) {
			t.Errorf("%q and endless text got %q", start, answer)
		}
	}
	survived(t, s)
}

func TestOversizedGamesAreRefusedWithTheLimit(t *testing.T) {
	t.Parallel()
	s := serveCapped(t)
	level := func(text string) string { return fmt.Sprintf(`{"game": "survival", "level": %q}`, text) }
	size := func(height, width string) string {
		return fmt.Sprintf(`{"game": "survival", "options": {"height": %s, "width": %s}}`, height, width)
	}
	for body, says := range map[string]string{
		size("201", "200"):                             "200",
		size("3", "2000000000"):                        "200",
		size("1e300", "1e300"):                         "200",
		level(strings.Repeat(". . .\n", 201)):          "200",
		level(strings.Repeat(". ", 60_000)):            "200",
		level(strings.Repeat(".\n", 40_000)):           "200",
		`{"options": ` + strings.Repeat("[", 100_000):  "JSON",
		`{"game": "` + strings.Repeat("x", 1e5) + `"}`: "frogger",
	} {
		for _, path := range []string{"/api/rooms", "/api/preview"} {
			status, answer, err := rig.Fetch(testkit.Within(t), s.HTTPClient, s.URL+path, strings.NewReader(body))
			testkit.Must(t, err)
			var refusal client.Error
			testkit.Must(t, json.Unmarshal([]byte(answer), &refusal))
			if status/100 != 4 || !strings.Contains(refusal.Message, says) || len(answer) > 500 {
				t.Errorf("%s with %.70s: want a short refusal that mentions %s, and got %d %.600s", path, body, says, status, answer)
			}
		}
	}
	survived(t, s)
}

func TestOversizedMessagesCloseOnlyTheirSocket(t *testing.T) {
	t.Parallel()
	s := serveCapped(t)
	room, host := rig.OpenRoom(t, s.Server, rig.Frogger)
	for _, sender := range []struct {
		conn        rig.Socket
		size, limit int64
	}{
		{rig.Dial(t, s, room.Code), endless, 4 << 10},
		{rig.Greet(t, s, room.Code, ""), 4<<10 + 1, 4 << 10},
		{rig.Greet(t, s, room.Code, ""), endless, 4 << 10},
		{rig.Greet(t, s, room.Code, room.Token), 128<<10 + 1, 128 << 10},
		{rig.Greet(t, s, room.Code, room.Token), endless, 128 << 10},
	} {
		writer, err := sender.conn.Writer(testkit.Within(t), websocket.MessageText)
		testkit.Must(t, err)
		go func() {
			_, _ = io.CopyN(writer, filler{}, sender.size) // The server hangs up part way.
			_ = writer.Close()
		}()
		refusal, err := sender.conn.Until(testkit.Within(t), "error")
		if err != nil || refusal.Code != "too_large" || !strings.Contains(refusal.Message, fmt.Sprint(sender.limit)) {
			t.Errorf("%d bytes against a limit of %d got %+v, %v", sender.size, sender.limit, refusal, err)
		}
	}
	rig.Play(t, host, "a")
	if host.Reconnects() != 0 {
		t.Error("the host's other connection was dropped")
	}
	survived(t, s)
}

func TestSlowClientsAreCutOff(t *testing.T) {
	t.Parallel()
	s := serveCapped(t)
	room, host := rig.OpenRoom(t, s.Server, rig.Frogger)
	mute := rig.Dial(t, s, room.Code)

	// Together these would take the server past the cap, if it held them all.
	const stalled = 2500
	answers := make([]string, stalled)
	unfinished := postRoom + "Content-Length: 131072\r\n\r\n" + strings.Repeat(" ", 131_000)
	testkit.Together(t, stalled, func(i int) error {
		request := unfinished
		if i < 2 {
			request = []string{"", postRoom}[i]
		}
		answers[i] = converse(t, s, strings.NewReader(request))
		return nil
	})
	// A few have a turn and run out of time in it. The rest are never read.
	for _, answer := range answers[2:] {
		if !strings.Contains(answer, "in time") && !strings.Contains(answer, `"rate_limited"`) {
			t.Fatalf("a body that never ended got %q", answer)
		}
	}
	if refusal, err := mute.Until(testkit.Within(t), "error"); err != nil || !strings.Contains(refusal.Message, "hello") {
		t.Errorf("a socket with no hello got %+v, %v", refusal, err)
	}
	rig.Play(t, host, "a")
	survived(t, s)
}

func TestAFloodThatIsNeverReadCostsOnlyItsSender(t *testing.T) {
	t.Parallel()
	s := serveCapped(t)
	room, host := rig.OpenRoom(t, s.Server, rig.Frogger)
	flooder := rig.Greet(t, s, room.Code, "")
	ctx := testkit.Within(t)
	for n := range 3000 {
		testkit.Must(t, flooder.Send(ctx, map[string]any{"type": "set_name", "id": fmt.Sprint(n), "name": fmt.Sprint("Flood ", n)}))
		if n%100 == 0 {
			rig.Play(t, host, rig.Stroll(n/100))
		}
	}
	refusal, err := flooder.Until(ctx, "error")
	if err != nil || refusal.Code != "rate_limited" || !strings.Contains(refusal.Message, "30") {
		t.Errorf("the flood got %+v, %v", refusal, err)
	}
	survived(t, s)
}

func TestAViewerWhoStopsReadingCostsNoMemory(t *testing.T) {
	t.Parallel()
	s := serveCapped(t, "--command-rate", "0")
	room, host := rig.OpenRoom(t, s.Server, largestBoard)
	var stalled []rig.Socket
	for range 20 {
		stalled = append(stalled, rig.Greet(t, s, room.Code, ""))
	}
	before := s.LiveHeap(t)
	// Each load rewrites 40,000 cells, so one queue of them would hold 16 MB.
	var seq int64
	for seed := range 400 {
		options := map[string]any{"height": 200, "width": 200, "seed": seed, "mines": "visible"}
		var err error
		seq, err = host.Request(testkit.Within(t), "load", map[string]any{"game": "survival", "options": options})
		testkit.Must(t, err)
	}
	if grown := s.LiveHeap(t) - before; grown > 6<<20 {
		t.Errorf("the live heap grew by %.0f KiB", grown/1024)
	}
	for m := (rig.Message{}); m.Seq < seq; {
		var err error
		if m, err = stalled[0].Read(testkit.Within(t)); err != nil {
			// On a slow machine the server has given up on them by now.
			if s.Metric(t, `gridroom_drops_total{reason="silent"}`)+s.Metric(t, `gridroom_drops_total{reason="too_slow"}`) == 0 {
				t.Errorf("a stalled viewer neither caught up nor was counted as dropped: %v", err)
			}
			break
		}
	}
	survived(t, s)
}

func TestAnAdminsCapsRefuseAndThenRecover(t *testing.T) {
	t.Parallel()
	rig.OnBothStores(t, func(t *testing.T, storeFlags []string) {
		s := serveCapped(t, append(storeFlags, "--max-rooms", "3", "--max-connections", "4")...)
		room, host := rig.OpenRoom(t, s.Server, rig.Frogger)
		spare := fill(t, s, rig.Frogger, 3)
		if len(spare) != 2 {
			t.Fatalf("a cap of 3 rooms let %d be made", len(spare)+1)
		}
		crowd := rig.JoinCrowd(t, s.Server, room.Code, 3)
		_, err := s.Join(testkit.Within(t), room.Code, client.Identity{})
		rig.WantRefusal(t, err, "full", "server is full")
		rig.Play(t, host, "a")
		rig.AllSee(t, host, crowd...)

		testkit.Must(t, s.DeleteRoom(testkit.Within(t), spare[0].Code, spare[0].Token))
		for _, viewer := range crowd {
			viewer.Close()
		}
		testkit.WaitFor(t, "the viewers have gone", func() bool { return s.Metric(t, "gridroom_connections") == 1 })
		survived(t, s)
	})
}

func TestTheCapOnStoredBytesStopsNewRoomsFirst(t *testing.T) {
	t.Parallel()
	rig.OnBothStores(t, func(t *testing.T, storeFlags []string) {
		s := serveCapped(t, append(storeFlags, "--max-stored-mib", "4")...)
		_, host := rig.OpenRoom(t, s.Server, rig.Frogger)
		rooms := fill(t, s, largestBoard, 1000)
		t.Logf("4 MiB held %d of the largest rooms", len(rooms))
		rig.Play(t, host, "a")
		for _, room := range rooms {
			testkit.Must(t, s.DeleteRoom(testkit.Within(t), room.Code, room.Token))
		}
		survived(t, s)
	})
}

// fill makes rooms until the server is full, which it must be before there are most.
func fill(t *testing.T, s *rig.Server, setup client.RoomSetup, most int) (rooms []client.Room) {
	t.Helper()
	for range most {
		room, err := s.CreateRoom(testkit.Within(t), setup)
		if err != nil {
			rig.WantRefusal(t, err, "full", "space")
			return rooms
		}
		rooms = append(rooms, room)
	}
	t.Fatalf("%d rooms did not fill the server", most)
	return nil
}
