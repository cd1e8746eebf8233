//go:build linux

package hostingtest

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// startLesson opens a room on a lesson with one activity and a step after it, and begins the activity with one student.
func startLesson(t *testing.T, s *rig.Server, activity string) (room client.Room) {
	t.Helper()
	body, err := json.Marshal(map[string]string{"lesson": "## First\n```frogger\n```\n" + activity + "\n## Second\nThe end.\n"})
	testkit.Must(t, err)
	status, answer, err := rig.Fetch(testkit.Within(t), s.HTTPClient, s.URL+"/api/rooms", strings.NewReader(string(body)))
	if err != nil || status != http.StatusCreated {
		t.Fatalf("the lesson got %d %s, %v", status, answer, err)
	}
	testkit.Must(t, json.Unmarshal([]byte(answer), &room))
	rig.Join(t, s.Server, room.Code, "")
	_, err = rig.Join(t, s.Server, room.Code, room.Token).Request(testkit.Within(t), "lesson_next", nil)
	testkit.Must(t, err)
	return room
}

func TestInAFullStoreNextEndsAnActivityAndBeginsNothing(t *testing.T) {
	t.Parallel()
	rig.OnBothStores(t, func(t *testing.T, storeFlags []string) {
		s, rooms := rig.Serve(t, storeFlags...), map[string]client.Room{}
		for _, activity := range []string{"predict: w", "steer: 600 seconds", "challenge: 3 edits"} {
			rooms[activity] = startLesson(t, s, activity)
		}
		for range 60 {
			_, err := s.CreateRoom(testkit.Within(t), largestBoard)
			testkit.Must(t, err)
		}
		s.Kill()

		s = rig.Serve(t, append(storeFlags, "--max-stored-mib", "1")...)
		s.AwaitLog("so changes are refused")
		for activity, room := range rooms {
			host := rig.Join(t, s.Server, room.Code, room.Token)
			if _, err := host.Request(testkit.Within(t), "lesson_next", nil); err != nil {
				t.Errorf("ending %q: %v", activity, err)
			}
			if state, _ := host.State(); !strings.Contains(string(state.JSON), `"next":"step"`) {
				t.Errorf("%q has not ended: %s", activity, state.JSON)
			}
			_, err := host.Request(testkit.Within(t), "lesson_next", nil)
			rig.WantRefusal(t, err, "full", "storage is full")
		}
	})
}
