//go:build linux

package hostingtest

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// neverBlank are the variables whose defaults could lose or expose something.
var neverBlank = []string{
	"GRIDROOM_CREATE_KEY", "GRIDROOM_LISTEN", "GRIDROOM_DATA", "GRIDROOM_REDIS", "GRIDROOM_REDIS_PREFIX", "GRIDROOM_RETENTION",
	"GRIDROOM_HISTORY",
}

func TestBlankSettingsMeanTheirDefaults(t *testing.T) {
	t.Parallel()
	for _, blank := range []string{"", " \r"} {
		env := []string{"GRIDROOM_LISTEN=" + blank, "GRIDROOM_CREATE_KEY=" + blank} // Flags override these two.
		for _, variable := range serveVariables(t) {
			if !slices.Contains(neverBlank, variable) {
				env = append(env, variable+"="+blank)
			}
		}
		s := rig.Serving(t, testkit.Start(t, t.TempDir(), env, rig.Program(t), "serve", "--listen", "127.0.0.1:0", "--create-key", "staff"))
		_, host := rig.OpenRoom(t, s.Server, client.RoomSetup{Game: "frogger", CreateKey: "staff"})
		rig.Play(t, host, "a")
	}
}

// wantExit waits for a server to refuse to serve, for all of the reasons.
func wantExit(t *testing.T, p *testkit.Process, reasons ...string) {
	t.Helper()
	status := p.Wait()
	for _, reason := range reasons {
		if status != 1 || !strings.Contains(p.Stderr.String(), reason) {
			t.Errorf("wanted status 1 and %q, but got %d and\n%s", reason, status, p.Stderr)
		}
	}
}

func TestABlankSettingThatCouldDoHarmIsRefused(t *testing.T) {
	t.Parallel()
	for i, variable := range neverBlank {
		env := []string{"GRIDROOM_LISTEN=127.0.0.1:0", variable + "=" + []string{"", " \r"}[i%2]}
		wantExit(t, testkit.Start(t, t.TempDir(), env, rig.Program(t), "serve"), variable, "is blank", "delete")
	}
	wantExit(t, testkit.Start(t, t.TempDir(), nil, rig.Program(t), "serve", "--listen", "127.0.0.1:0", "--create-key", " "), "is blank")
	wantExit(t, testkit.Start(t, t.TempDir(), []string{"GRIDROOM_REDIS="}, rig.Program(t), "backup", "-"), "GRIDROOM_REDIS is blank")
}

func TestPaddedSettingsMeanWhatTheySay(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := rig.Serving(t, testkit.Start(t, dir, []string{
		"GRIDROOM_LISTEN= 127.0.0.1:0\r", "GRIDROOM_CREATE_KEY=staff room \r", "GRIDROOM_PUBLIC_URL=https://school.example/cs1 ",
		"GRIDROOM_RETENTION=168h\r", "GRIDROOM_MAX_ROOMS= 1 ", "GRIDROOM_LOG_LEVEL=warn\t", "GRIDROOM_DATA=rooms\r",
	}, rig.Program(t), "serve"))
	setup := client.RoomSetup{Game: "maze", CreateKey: "staff room"}
	room, err := s.CreateRoom(testkit.Within(t), setup)
	testkit.Must(t, err)
	if want := "https://school.example/cs1/r/" + room.Code; room.URL != want {
		t.Errorf("the room is at %s, not %s", room.URL, want)
	}
	_, err = s.CreateRoom(testkit.Within(t), setup)
	rig.WantRefusal(t, err, "full", "no space")
	testkit.ReadFile(t, dir, "rooms", "gridroom.db")
}

func TestALowLimitOnOpenFilesGivesClearRefusals(t *testing.T) {
	t.Parallel()
	s := rig.ServeWith(t, t.TempDir(), []string{"sh", "-c", `ulimit -n 256 && exec "$0" "$@"`, rig.Program(t)})
	s.AwaitLog(`"WARN","msg":"fewer people can connect than --max-connections allows`)
	room, host := rig.OpenRoom(t, s.Server, client.RoomSetup{Game: "frogger"})
	health := func() (int, string) {
		// Each is a new client, which keeps its connection open afterwards as a browser does.
		status, text, err := rig.Fetch(testkit.Within(t), s.Wifi.Client(), s.URL+"/healthz", nil)
		testkit.Must(t, err)
		return status, text
	}
	admitted := 0
	for range 300 {
		if status, text := health(); status != http.StatusOK {
			t.Fatalf("with %d students in, /healthz says %d %s", admitted, status, text)
		}
		socket := rig.Dial(t, s, room.Code)
		testkit.Must(t, socket.Send(testkit.Within(t), map[string]any{"type": "hello", "v": 1}))
		first, err := socket.Read(testkit.Within(t))
		testkit.Must(t, err)
		if first.Type == "welcome" {
			admitted++
			continue
		}
		if first.Code != "full" {
			t.Fatalf("a student past the limit got %+v", first)
		}
		_ = socket.CloseNow()
	}
	if admitted < 150 || admitted == 300 {
		t.Errorf("%d students got in", admitted)
	}

	// Connections that say nothing are not idle, so they cannot be freed. Earlier
	// ones may still be closing, and more are sent for the files that those give back.
	status, text := http.StatusOK, ""
	for sent := 0; status == http.StatusOK && sent < 300; sent += 60 {
		for range 60 {
			_, err := s.Wifi.Dial(testkit.Within(t), "tcp", s.Address())
			testkit.Must(t, err)
		}
		status, text = health()
	}
	if status != http.StatusServiceUnavailable || !strings.Contains(text, "the server is full") {
		t.Errorf("with no file to spare, /healthz says %d %s", status, text)
	}
	s.AwaitLog("refusing connections, because files have run out: raise the limit")
	rig.Play(t, host, "a")
}
