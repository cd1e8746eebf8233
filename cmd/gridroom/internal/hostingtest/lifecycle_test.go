//go:build linux

package hostingtest

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

func TestSIGTERMAnswersWhatIsInFlightAndExitsCleanly(t *testing.T) {
	t.Parallel()
	rig.OnBothStores(t, func(t *testing.T, storeFlags []string) {
		flags := append([]string{"--command-rate", "0"}, storeFlags...)
		s := rig.Serve(t, flags...)
		room, err := s.CreateRoom(testkit.Within(t), rig.Frogger)
		testkit.Must(t, err)
		player, viewer := rig.Greet(t, s, room.Code, room.Token), rig.Greet(t, s, room.Code, "")
		// Neither a client that never says hello nor one that never answers the close holds the server up.
		rig.Dial(t, s, room.Code)
		rig.Greet(t, s, room.Code, "")

		ctx, sending := testkit.Within(t), make(chan struct{})
		go func() {
			defer close(sending)
			for n := range 100_000 {
				if player.Send(ctx, map[string]any{"type": "command", "id": fmt.Sprint(n), "text": rig.Stroll(n)}) != nil {
					return
				}
			}
		}()
		var acknowledged int64
		for {
			m, err := player.Read(ctx)
			if err != nil {
				rig.WantClose(t, err, websocket.StatusServiceRestart)
				break
			}
			switch {
			case m.Type == "ack":
				if acknowledged = m.Seq; acknowledged == 200 {
					testkit.Must(t, s.Cmd.Process.Signal(syscall.SIGTERM))
				}
			case m.Type == "error" && m.Code != "unavailable":
				t.Fatalf("a move was refused: %+v", m)
			}
		}
		<-sending
		if status, _, _ := rig.Fetch(ctx, s.HTTPClient, s.URL+"/readyz", nil); status == http.StatusOK {
			t.Error("the server is still ready after it began closing sockets")
		}
		_, err = viewer.Until(ctx, "")
		rig.WantClose(t, err, websocket.StatusServiceRestart)
		if status := s.Wait(); status != 0 {
			t.Errorf("the exit status is %d", status)
		}

		state, err := rig.Serve(t, flags...).ReadRoom(ctx, room.Code, "")
		testkit.Must(t, err)
		if acknowledged < 200 || state.Seq != acknowledged {
			t.Errorf("%d moves were acknowledged, and %d are stored", acknowledged, state.Seq)
		}
	})
}

func TestAMistakeAtStartGetsOneClearLine(t *testing.T) {
	t.Parallel()
	const password = "hunter2"
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer taken.Close()
	busy, nobody, redis := taken.Addr().String(), testkit.FreeAddress(t), redistest.Start(t).Addr()
	file, inUse := filepath.Join(t.TempDir(), "notes.txt"), t.TempDir()
	testkit.Must(t, os.WriteFile(file, nil, 0o600))
	rig.Serve(t, "--data", inUse)

	for _, mistake := range []struct{ flags, env, says string }{
		{flags: "--lisen :80", says: "--lisen"},
		{flags: "--listen", says: "--listen"},
		{flags: "--listen " + busy, says: regexp.QuoteMeta(busy) + ".* in use"},
		{flags: "--listen 8080", says: "8080"},
		{flags: "--metrics-listen " + busy, says: regexp.QuoteMeta(busy) + ".* in use"},
		{flags: "--data " + file, says: "notes.txt"},
		{flags: "--data " + inUse, says: "(?i)another|in use"},
		{flags: "--public-url games.school.example", says: "(?i)public.url"},
		{flags: "--trusted-proxies everyone", says: "everyone"},
		{flags: "--command-rate=-1", says: "command.rate"},
		{flags: "--max-rooms many", says: "--max-rooms"},
		{flags: "--max-connections=-5", says: "max.connections"},
		{flags: "--retention soon", says: "--retention"},
		{flags: "--log-level loud", says: "--log-level"},
		{env: "GRIDROOM_MAX_ROOMS=many", says: "GRIDROOM_MAX_ROOMS|--max-rooms"},
		{flags: "--redis redis://:hunter2@" + nobody, says: regexp.QuoteMeta(nobody)},
		{env: "GRIDROOM_REDIS=redis://:hunter2@" + nobody, says: regexp.QuoteMeta(nobody)},
		{flags: "--redis redis://teacher:hunter2@" + redis, says: "(?i)password"},
		{flags: "--redis redis://:hunter2@127.0.0.1:port", says: "Redis URL"},
		{flags: "--redis redis://:hunter2%zz@" + nobody, says: "Redis URL"},
		{flags: "--redis redis://:x/hunter2@" + nobody, says: "Redis URL"},
		{flags: "--redis http://:hunter2@" + nobody, says: "redis://"},
		{flags: "--redis-mode sentinel --redis redis://" + nobody + "?password=hunter2", says: "master_name"},
		{flags: "--redis-mode ring --redis redis://:hunter2@" + nobody, says: "standalone"},
		{flags: "--reddis=redis://:hunter2@" + nobody, says: "--reddis"},
		{flags: "redis://:hunter2@" + nobody, says: "unexpected argument"},
	} {
		env := append([]string{"GRIDROOM_LISTEN=127.0.0.1:0"}, strings.Fields(mistake.env)...)
		p := testkit.Start(t, t.TempDir(), env, append([]string{rig.Program(t), "serve"}, strings.Fields(mistake.flags)...)...)
		testkit.WaitFor(t, "the server starts or gives up", func() bool { return p.Ended() || p.Stdout.String() != "" })
		status, said := p.Stop(syscall.SIGKILL), p.Stdout.String()+p.Stderr.String()
		if status <= 0 || strings.Count(said, "\n") != 1 || strings.Contains(said, password) || !regexp.MustCompile(mistake.says).MatchString(said) {
			t.Errorf("%s%s: want one line matching %q, with no password, and got status %d and:\n%s", mistake.env, mistake.flags, mistake.says, status, said)
		}
	}
}
