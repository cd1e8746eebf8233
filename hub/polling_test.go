package hub_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/hub"
)

// caller is a client without a socket.
type caller struct {
	*site
	path, id, token, cursor string
	// unread holds the messages that next has yet to look at.
	unread []any
}

func (s *site) joinByPolling(code string, hello fields) *caller {
	s.t.Helper()
	c := &caller{site: s, path: "/api/rooms/" + code}
	c.take(s.call(http.MethodPost, c.path+"/join", text(fields{"type": "hello", "v": 1}, hello)))
	welcome := c.next("welcome")
	c.id, c.token = welcome["member"].(fields)["id"].(string), welcome["token"].(string)
	return c
}

func text(base, more fields) string {
	maps.Copy(base, more)
	data, _ := json.Marshal(base)
	return string(data)
}

func (c *caller) take(got answer) {
	c.t.Helper()
	if got.status != http.StatusOK {
		c.t.Fatalf("polling got %d %s", got.status, got.body)
	}
	c.unread, c.cursor = append(c.unread, got.json["messages"].([]any)...), got.json["cursor"].(string)
}

func (c *caller) poll() answer {
	return c.get(c.path+"/updates?cursor="+c.cursor, "Authorization", "Bearer "+c.token)
}

func (c *caller) next(kinds ...string) fields {
	c.t.Helper()
	for range 100 {
		if len(c.unread) == 0 {
			c.take(c.poll())
		}
		message := c.unread[0].(fields)
		if c.unread = c.unread[1:]; slices.Contains(kinds, message["type"].(string)) {
			return message
		}
	}
	c.t.Fatalf("no %v came", kinds)
	return nil
}

func (c *caller) post(body string) answer {
	return c.call(http.MethodPost, c.path+"/requests", body, "Authorization", "Bearer "+c.token)
}

func (c *caller) do(kind string, more fields) fields {
	c.t.Helper()
	got := c.post(text(fields{"type": kind, "id": rand.Text()}, more))
	if got.status != http.StatusOK || got.json["type"] != "ack" {
		c.t.Fatalf("%s %v got %d %s", kind, more, got.status, got.body)
	}
	return got.json
}

// inBubble runs a test on a fake clock.
func inBubble(t *testing.T, config hub.Config, test func(*testing.T, *site)) {
	synctest.Test(t, func(t *testing.T) { test(t, startSite(t, setup{Config: config, pipes: true})) })
}

const plainRiver = `{"game":"frogger"}`

func TestAPollerGetsWhatASocketWould(t *testing.T) {
	inBubble(t, hub.Config{}, func(t *testing.T, s *site) {
		code, token := s.create(plainRiver)
		host, ann := s.joinByPolling(code, fields{"token": token, "outlook": true}), s.joinByPolling(code, fields{"name": "Ann"})
		same(t, "the snapshot", ann.next("snapshot")["seq"], 0)
		same(t, "the outlook", host.next("outlook")["winnable"], "no")

		host.do("command", fields{"text": "a"})
		host.do("command", fields{"text": "d"})
		lost := ann.cursor
		for range 2 { // An answer that went astray is given again.
			ann.cursor, ann.unread = lost, nil
			patch := ann.next("patch", "snapshot")
			same(t, "two moves", []any{patch["from"], patch["seq"], len(patch["events"].([]any))}, []any{0, 2, 2})
		}

		host.do("point", fields{"row": 1, "col": 2})
		same(t, "the pointer", ann.next("pointer")["col"], 2)
		host.do("poll_open", fields{"kind": "move"})
		same(t, "the vote in its ack", ann.do("vote", fields{"choice": "a"})["messages"], "[map[type:you vote:a]]")
		same(t, "the vote", ann.next("you")["vote"], "a")
		host.do("poll_cancel", nil)
		ann.do("set_name", fields{"name": "Anne"})
		time.Sleep(3 * time.Second)
		welcome := ann.next("welcome")
		same(t, "the new name and the clock", []any{welcome["member"].(fields)["name"], int64(welcome["now"].(float64))}, []any{"Anne", time.Now().UnixMilli()})

		host.do("breakout_open", fields{"size": 1})
		if host.next("boards")["base"] == nil {
			t.Error("the first boards have no base")
		}
		var group any
		for group == nil {
			group = ann.next("you")["breakout"]
		}
		inGroup := s.joinByPolling(group.(string), fields{"token": ann.token})
		inGroup.do("command", fields{"text": "l 3 0 8"})
		if boards := host.next("boards"); boards["base"] != nil || !strings.Contains(fmt.Sprint(boards), "LLLLLLLLL") {
			t.Errorf("the group's edit came as %v", boards)
		}
		inGroup.next("patch")
		host.do("breakout_close", nil)
		same(t, "the call-back", inGroup.next("snapshot")["state"].(fields)["parent"].(fields)["open"], false)
	})
}

func TestAPollerIsPresentWhileTheyPoll(t *testing.T) {
	inBubble(t, hub.Config{}, func(t *testing.T, s *site) {
		code, token := s.create(plainRiver)
		host, ann := s.joinByPolling(code, fields{"token": token}), s.joinByPolling(code, nil)
		ann.do("take_seat", nil)
		s.joinByPolling(code, fields{"token": token})
		idle := func(c *caller) {
			for range 8 {
				began := time.Now()
				if c.next("heartbeat"); time.Since(began) > 25*time.Second {
					t.Errorf("a heartbeat took %v", time.Since(began))
				}
			}
		}
		var both sync.WaitGroup
		both.Go(func() { idle(host) })
		idle(ann)
		both.Wait()
		same(t, "the seat after two idle minutes", s.get(ann.path).json["state"].(fields)["seat"].(fields)["id"], host.id)
		same(t, "the members", s.get(ann.path+"/members", "Authorization", "Bearer "+token).json["count"], 2)

		left := time.Now()
		presence := ann.next("presence")
		same(t, "once the host has stopped polling", []any{presence["count"], presence["seat_away"], time.Since(left) < 15*time.Second}, []any{1, true, true})
		same(t, "who gets the seat", ann.next("patch")["diff"].(fields)["seat"].(fields)["id"], ann.id)
		time.Sleep(time.Minute)
		if !s.hasMetric("gridroom_connections 0") || !s.hasMetric("gridroom_rooms 0") {
			t.Error("those who have gone are still held")
		}
		// The node has forgotten everything, and the cursor is enough.
		ann.unread = nil
		same(t, "what a cursor at the head lacks", ann.next("snapshot", "patch", "heartbeat")["type"], "heartbeat")
	})
}

func TestAPollWaitsAsLongAsItIsAskedTo(t *testing.T) {
	inBubble(t, hub.Config{}, func(t *testing.T, s *site) {
		code, _ := s.create(plainRiver)
		ann := s.joinByPolling(code, nil)
		ann.next("heartbeat")
		for wait, want := range map[string]int{"": 15_000, "0": 0, "3": 3_000, "99999999999": 15_000} {
			began := time.Now()
			got := s.get(ann.path+"/updates?wait="+wait+"&cursor="+ann.cursor, "Gridroom-Token", ann.token)
			same(t, "wait="+wait, []any{got.json["waited"], time.Since(began).Milliseconds()}, []int{want, want})
		}
		same(t, "a wait that is no number", s.get(ann.path+"/updates?wait=-1&cursor="+ann.cursor, "Gridroom-Token", ann.token).status, 400)
	})
}

func TestPollingRefusals(t *testing.T) {
	inBubble(t, hub.Config{MaxConnections: 3}, func(t *testing.T, s *site) {
		code, token := s.create(plainRiver)
		host, ann, bob := s.joinByPolling(code, fields{"token": token}), s.joinByPolling(code, nil), s.joinByPolling(code, nil)
		is := func(what string, got answer, status int, code string) {
			t.Helper()
			same(t, what, []any{got.status, got.json["type"], got.json["code"]}, []any{status, "error", code})
		}
		join := func(hello string) answer { return s.call(http.MethodPost, ann.path+"/join", hello) }
		is("a full server", join(`{"type":"hello","v":1}`), 503, "full")
		is("another version", join(`{"type":"hello","v":2}`), 400, "unsupported_version")
		is("no hello", join(`[]`), 400, "bad_request")
		is("a long hello", join(strings.Repeat(" ", 5000)), 413, "too_large")
		is("no token", s.get(ann.path+"/updates?cursor="+ann.cursor), 401, "bad_token")
		is("a wrong token", s.get(ann.path+"/updates?cursor="+ann.cursor, "Authorization", "Bearer x"), 401, "bad_token")
		for _, cursor := range []string{"", "x", ann.cursor[:40], ann.cursor + "AAAA"} {
			is("the cursor "+cursor, s.get(ann.path+"/updates?cursor="+cursor, "Authorization", "Bearer "+ann.token), 400, "bad_request")
		}
		is("not JSON", ann.post(`{`), 400, "bad_request")
		is("no id", ann.post(`{"type":"take_seat"}`), 400, "bad_request")
		is("an id that is no string", ann.post(`{"type":"take_seat","id":7}`), 400, "bad_request")
		is("a spectator's move", ann.post(`{"type":"command","id":"m","text":"a"}`), 403, "forbidden")
		long := text(fields{"type": "take_seat", "id": "long"}, fields{"pad": strings.Repeat("x", 5000)})
		is("a spectator's long request", ann.post(long), 413, "too_large")
		same(t, "a host's long request", host.post(long).status, 200)
		same(t, "another site's page", s.call(http.MethodPost, ann.path+"/join", `{"type":"hello","v":1}`, "Origin", "https://elsewhere.test").status, 403)

		// What a waiting poll is told when its room lets go.
		waiting := func(c *caller, end func()) answer {
			c.next("heartbeat")
			got := make(chan answer)
			go func() {
				for polled := c.poll(); ; polled = c.poll() {
					if polled.status != http.StatusOK {
						got <- polled
						return
					}
					c.take(polled)
				}
			}()
			synctest.Wait()
			end()
			return <-got
		}
		is("a removed member's poll", waiting(bob, func() { host.do("remove", fields{"member": bob.id}) }), 403, "removed")
		is("their next", bob.poll(), 403, "removed")
		is("their request", bob.post(`{"type":"take_seat","id":"t"}`), 403, "removed")
		is("a poll in a deleted room", waiting(ann, func() { s.call(http.MethodDelete, ann.path, "", "Authorization", "Bearer "+token) }), 410, "ended")
		is("the next", ann.poll(), 404, "not_found")
		code, _ = s.create(plainRiver)
		time.Sleep(time.Minute)
		is("a poll on a stopping server", waiting(s.joinByPolling(code, nil), s.close), 503, "unavailable")
	})
}

func TestRequestsThatTravelTogetherKeepTheirOrder(t *testing.T) {
	inBubble(t, hub.Config{}, func(t *testing.T, s *site) {
		code, token := s.create(plainRiver)
		host := s.joinByPolling(code, fields{"token": token})
		// They arrive last first. The point leaves no entry, only a receipt.
		requests := []string{
			`{"type":"command","id":"1","text":"l 7 0 8"}`, `{"type":"point","id":"2","after":"1"}`,
			`{"type":"command","id":"3","after":"2","text":"w"}`, `{"type":"command","id":"4","after":"3","text":"a"}`,
		}
		seqs := make([]any, len(requests))
		var all sync.WaitGroup
		for i, request := range slices.Backward(requests) {
			all.Go(func() { seqs[i] = host.post(request).json["seq"] })
			time.Sleep(50 * time.Millisecond)
		}
		all.Wait()
		same(t, "the changes", seqs, []int{1, 1, 2, 3})
		same(t, "a resend", host.post(requests[2]).json["seq"], 2)

		same(t, "a refusal", host.post(`{"type":"command","id":"5","text":"c 7"}`).json["code"], "refused")
		early := host.post(`{"type":"command","id":"6","after":"5","text":"a"}`)
		same(t, "one behind it", []any{early.status, early.json["code"], early.json["id"]}, []any{425, "too_early", "6"})
		same(t, "the room", s.get(host.path).json["seq"], 3)
	})
}

func TestACursorShowsNoSecret(t *testing.T) {
	inBubble(t, hub.Config{}, func(t *testing.T, s *site) {
		code, token := s.create(`{"game":"survival","options":{"seed":1}}`)
		host := s.joinByPolling(code, fields{"token": token, "outlook": true})
		host.do("leave_seat", nil)
		host.next("outlook")
		ann, projector := s.joinByPolling(code, nil), s.joinByPolling(code, fields{"token": token, "view": "spectator"})
		secrets := func(c *caller) any { return c.next("snapshot")["state"].(fields)["secrets"] }
		same(t, "a spectator's and a projector's view", []any{secrets(ann), secrets(projector)}, []any{"hidden", "hidden"})

		ann.cursor, ann.unread = host.cursor, nil
		same(t, "a spectator's view from a host's cursor", secrets(ann), "hidden")

		// The keys of a patch from a view with secrets would name the rows that hold mines.
		host.do("configure", fields{"settings": fields{"show_secrets": true}})
		same(t, "secrets that are gained", ann.next("patch")["diff"].(fields)["secrets"], "shown")
		host.do("configure", fields{"settings": fields{"show_secrets": false}})
		same(t, "secrets that are lost", ann.next("patch", "snapshot")["type"], "snapshot")

		host.do("take_seat", nil)
		again := s.joinByPolling(code, fields{"token": token, "outlook": true})
		same(t, "an outlook from before the host sat down", again.next("outlook", "heartbeat")["type"], "heartbeat")
	})
}

func TestFrameAncestors(t *testing.T) {
	for given, want := range map[string]string{
		"": "'none'", "self": "'self'", "self *": "", "HTTPS://LMS.school.example/courses/12?tab=1,https://*.slides.example:8443": "https://lms.school.example https://*.slides.example:8443",
	} {
		s := startSite(t, setup{Config: hub.Config{FrameAncestors: strings.Split(given, ",")}})
		_, got, _ := strings.Cut(s.get("/r/BCDFGH").header.Get("Content-Security-Policy"), "frame-ancestors ")
		same(t, given, got, want)
	}
	for _, unfit := range []string{"lms.school.example", "https://a.example;script-src", "javascript:x", "https://"} {
		if _, err := hub.New(nil, hub.Config{FrameAncestors: []string{unfit}}); err == nil || !strings.Contains(err.Error(), unfit) {
			t.Errorf("%q got %v", unfit, err)
		}
	}
}
