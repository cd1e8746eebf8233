package hub_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestALessonsLimitIsOnItsTextAndNotItsJSON(t *testing.T) {
	s := startSite(t, setup{})
	// The filling is in a fence, because the race detector makes the search of prose for mistakes too slow.
	const step, end = "## One\n```frogger\n```\n> A note.\n\n```text\n", "\n```\n"
	body := func(size int) string {
		data, err := json.Marshal(fields{"lesson": step + strings.Repeat("<", size-len(step+end)) + end}) // Each takes six bytes.
		must(t, err)
		return string(data)
	}
	for path, accepted := range map[string]int{"/api/rooms": 201, "/api/lessons/preview": 200} {
		same(t, "a full lesson at "+path, s.call("POST", path, body(128<<10)).status, accepted)
		got := s.call("POST", path, body(128<<10+1))
		same(t, "a longer one", got.status, 413)
		same(t, "whether the limit is named", strings.Contains(got.json["message"].(string), "128 KiB"), true)
	}

	code, token := s.create(body(100))
	same(t, "a stranger's read of the notes", s.get("/api/rooms/"+code+"/lesson").status, 403)
	same(t, "a host's", s.get("/api/rooms/"+code+"/lesson", "Authorization", "Bearer "+token).status, 200)
}
