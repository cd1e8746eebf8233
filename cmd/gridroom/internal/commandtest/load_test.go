package commandtest

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub"
	"gridroom/room"
)

// venue is a server to rehearse against. Its front, if set, stands where a proxy would.
type venue struct {
	createKey      string
	commandRate    float64
	maxConnections int
	front          func(w http.ResponseWriter, r *http.Request, server http.Handler)
}

// open returns the server's URL, and fails the test if it leaves a room behind.
func (v venue) open(t *testing.T) string {
	t.Helper()
	t.Parallel()
	store, err := room.OpenStore(t.Context(), room.StoreConfig{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	node := room.NewNode(store, room.Config{Games: games, CreateKey: v.createKey, CommandRate: cmp.Or(v.commandRate, 30)})
	handler, err := hub.New(node, hub.Config{MaxConnections: v.maxConnections})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if v.front == nil {
			handler.ServeHTTP(w, r)
		} else {
			v.front(w, r, handler)
		}
	}))
	t.Cleanup(func() {
		if rooms, err := store.List(context.Background()); err != nil || len(rooms) > 0 {
			t.Errorf("the rehearsal left %v (%v)", rooms, err)
		}
		handler.Close()
		server.Close()
		store.Close()
	})
	return server.URL
}

// rehearse runs the command, and holds all that it prints against some patterns.
func rehearse(t *testing.T, args string, status int, patterns ...string) (output string) {
	t.Helper()
	cmd := exec.Command(rig.Instrumented(t), strings.Fields("load --duration 400ms "+args)...)
	printed, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Errorf("load %s: %v, want status %d:\n%s", args, cmd.ProcessState, status, printed)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).Match(printed) {
			t.Errorf("load %s printed nothing like %q:\n%s", args, pattern, printed)
		}
	}
	return string(printed)
}

func TestLoadRehearsesALectureHall(t *testing.T) {
	const spread = ` \(p50 [\d.]+ m?s, p99 [\d.]+ m?s\)$`
	rehearse(t, venue{}.open(t)+" --viewers 400", 0,
		`^  Joining +400 of 400$`, `^Joined +400 of 400 in [\d.]+ m?s`+spread, `^Moves +[12] sent to every screen`+spread,
		`^Votes +400 of 400 counted`+spread, `^Same state +400 of 400$`, `^Deleted the room\.$`, `^(Ready|Works) for 400 viewers`)
}

func TestLoadTakesAHostLinkAndKeepsItsTokenSecret(t *testing.T) {
	if output := rehearse(t, venue{}.open(t)+"/r/BCDFGH#host=s3cret --viewers 1", 0, `for 1 viewer\b`); strings.Contains(output, "s3cret") {
		t.Errorf("the token was printed:\n%s", output)
	}
}

func TestLoadKeepsToALowCommandRate(t *testing.T) {
	rehearse(t, venue{commandRate: 1}.open(t), 0, `^Votes +30 of 30`)
}

func TestLoadNeedsTheCreateKey(t *testing.T) {
	url := venue{createKey: "sesame"}.open(t)
	rehearse(t, url, 1, `needs its create key: give it with --create-key`)
	rehearse(t, url+" --create-key barley", 1, `cannot make a room .*create key`)
	rehearse(t, url+" --create-key sesame", 0, `^Same state +30 of 30$`)
}

func TestLoadNamesWhatIsWrongWithItsArguments(t *testing.T) {
	url := venue{}.open(t)
	stranger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") }))
	defer stranger.Close()
	moved := httptest.NewServer(http.RedirectHandler(url+"/api/rooms", http.StatusPermanentRedirect))
	defer moved.Close()
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()

	rehearse(t, "", 2, `expected "<url>"`)
	for args, want := range map[string]string{
		strings.TrimPrefix(url, "http://"):    `starting with http:// or https://`,
		url + "/games":                        `that is not the server's home page`,
		url + " --viewers 0":                  `--viewers must be from 1 to 9999`,
		url + " --viewers 10000":              `--viewers must be from 1 to 9999`,
		url + " --duration 1h":                `--duration must be from 200ms to 10m`,
		url + " --viewers 5000 --duration 3m": `with 5000 viewers, --duration may be 2m0s at most`,
		stranger.URL:                          `not from a gridroom server`,
		moved.URL:                             `it redirects to ` + url,
		hangsUp.URL:                           `cannot make a room on ` + hangsUp.URL,
	} {
		rehearse(t, args, 1, want)
	}
}

func TestLoadBlamesAProxyThatDropsUpgradesAndPollsThroughIt(t *testing.T) {
	url := venue{front: func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		r.Header.Del("Upgrade")
		r.Header.Del("Connection")
		server.ServeHTTP(w, r)
	}}.open(t)
	rehearse(t, url, 1, `WebSocket cannot be reached: .*a proxy must pass on the Upgrade and Connection headers.*--polling`)
	rehearse(t, url+" --polling", 0, `^Votes +30 of 30 counted`, `^Same state +30 of 30$`)
}

func TestLoadReportsAServerThatIsTooSmall(t *testing.T) {
	rehearse(t, venue{maxConnections: 21}.open(t), 1,
		`^Joined +20 of 30`, `^Joining failed for 10 viewers: the server is full`,
		`^Not ready for 30 viewers: 10 viewers could not join\.$`)
}

func TestLoadNoticesViewersWhoDisagreeWithTheServer(t *testing.T) {
	rehearse(t, venue{front: func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method != http.MethodGet || strings.HasSuffix(r.URL.Path, "/ws") {
			server.ServeHTTP(w, r)
			return
		}
		honest := httptest.NewRecorder()
		server.ServeHTTP(honest, r)
		_, _ = w.Write(bytes.Replace(honest.Body.Bytes(), []byte("....E"), []byte("...E."), 1))
	}}.open(t), 1, `^Same state +0 of 30$`, `^Not ready for 30 viewers: 30 viewers did not end on the server's state\.$`)
}

func TestLoadDeletesItsRoomWhenInterrupted(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process an interrupt")
	}
	cmd := exec.CommandContext(t.Context(), rig.Instrumented(t), "load", venue{}.open(t), "--duration", "2m")
	progress, err := cmd.StderrPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	var printed string
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		printed += lines.Text() + "\n"
		if strings.Contains(lines.Text(), "Joining") {
			_ = cmd.Process.Signal(os.Interrupt)
		}
	}
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 || !strings.HasSuffix(printed, "Deleted the room.\ngridroom: interrupted\n") {
		t.Errorf("%v, after:\n%s", cmd.ProcessState, printed)
	}
}
