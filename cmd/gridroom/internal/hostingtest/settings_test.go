//go:build linux

package hostingtest

import (
	"net/http"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

func TestBlankSettingsMeanTheirDefaults(t *testing.T) {
	t.Parallel()
	for _, blank := range []string{"", " \r"} {
		var env []string
		for _, variable := range serveVariables(t) {
			env = append(env, variable+"="+blank)
		}
		s := rig.Serving(t, testkit.Start(t, t.TempDir(), env, rig.Program(t), "serve", "--listen", "127.0.0.1:0"))
		_, host := rig.OpenRoom(t, s.Server, client.RoomSetup{Game: "frogger"})
		rig.Play(t, host, "a")
		s.AwaitLog("GRIDROOM_CREATE_KEY is blank, so anyone can make rooms")
	}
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
