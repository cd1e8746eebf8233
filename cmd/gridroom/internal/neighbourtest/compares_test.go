//go:build linux

package neighbourtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/protocol"
	"gridroom/room/testkit"
)

// compares has a class at one address paste runs of 99 KB all at once, while their teacher previews a lesson.
// Pages name their callers, and a program may not.
func compares(s *scene, named bool) func() {
	s.serve()
	paste := s.longRun(99_000)
	lesson, err := json.Marshal(fields{"lesson": testkit.ReadFile(s.b, rig.Repository, "docs/lessons/frogger.md")})
	s.must(err)
	return func() {
		began, done, slowest := time.Now(), make(chan struct{}), make(chan time.Duration, 1)
		go func() { slowest <- s.previewUntil(done, lesson) }()
		defer func() {
			s.b.ReportMetric(time.Since(began).Seconds(), "all-answered-s")
			close(done)
			s.b.ReportMetric(millis(<-slowest), "slowest-preview-ms")
		}()
		testkit.Together(s.b, s.size, func(i int) error {
			if named {
				return s.post("compare", fmt.Sprint("student", i), paste)
			}
			return s.post("compare", "", paste)
		})
	}
}

// longRun is a request to compare a right Frogger's run, of at least so many bytes.
func (s *scene) longRun(size int) (paste []byte) {
	for input := "0\n"; len(paste) < size; input += strings.Repeat("a\nd\n", 2) {
		console := exec.CommandContext(s.ctx, rig.Program(s.b), "play", "frogger")
		console.Stdin = strings.NewReader(input)
		output, err := console.Output()
		s.must(err)
		paste, err = json.Marshal(fields{"game": "frogger", "input": input, "output": string(output)})
		s.must(err)
	}
	return paste
}

func (s *scene) previewUntil(done <-chan struct{}, lesson []byte) (slowest time.Duration) {
	for {
		began := time.Now()
		if err := s.post("lessons/preview", "teacher", lesson); err != nil {
			s.b.Error(err)
		}
		slowest = max(slowest, time.Since(began))
		select {
		case <-done:
			return slowest
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// post leaves the answer compressed, as download does.
func (s *scene) post(route, caller string, body []byte) error {
	request, err := http.NewRequestWithContext(s.ctx, http.MethodPost, s.URL+"/api/"+route, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Accept-Encoding": {"gzip"}, protocol.CallerHeader: {caller}}
	return fetch(request)
}
