package hub_test

import (
	"net/http"
	"strings"
	"testing"
)

// class is a survival room with hidden mines, and someone in each role.
type class struct {
	*site
	code    string
	members map[string]*peer
	// extra is a spectator for requests to be about.
	extra *peer
}

// The player is a spectator in the seat. A stranger has no token, and an outcast was removed.
var roles = []string{"host", "editor", "player", "spectator", "stranger", "outcast"}

func (s *site) newClass() *class {
	code, token := s.create(`{"game":"survival","level":". P . .\n. X . .\n. . E .\n"}`)
	c := &class{site: s, code: code, members: map[string]*peer{"host": s.join(code, token)}, extra: s.join(code, "")}
	for _, role := range roles[1:] {
		c.members[role] = s.join(code, "")
	}
	host := c.members["host"]
	host.do("set_role", fields{"member": c.members["editor"].id, "role": "editor"})
	host.do("give_seat", fields{"member": c.members["player"].id})
	c.members["player"].do("command", fields{"text": "a"})
	host.do("remove", fields{"member": c.members["outcast"].id})
	c.members["stranger"].token = ""
	return c
}

// attempt is a request or a route, tried by one role.
type attempt func(c *class, role string) (outcome string)

func request(kind string, with fields) attempt {
	return func(c *class, role string) string {
		p := c.members[role]
		if role == "outcast" {
			p = c.dial(c.code)
			p.write(`{"type":"hello","v":1,"token":"` + c.members[role].token + `"}`)
		}
		more := fields{}
		for name, value := range with {
			if more[name] = value; value == "EXTRA" {
				more[name] = c.extra.id
			}
		}
		return p.ask(kind, more)
	}
}

// route tells a reply that shows a mine from one that does not.
func route(method, path, body string) attempt {
	return func(c *class, role string) string {
		var headers []string
		if token := c.members[role].token; token != "" {
			headers = []string{"Authorization", "Bearer " + token}
		}
		got := c.call(method, strings.ReplaceAll(path, "CODE", c.code), strings.ReplaceAll(body, "CODE", c.code), headers...)
		switch {
		case got.status >= http.StatusBadRequest:
			return got.json["code"].(string)
		case strings.Contains(got.body, ".X..") || strings.Contains(got.body, ". X . ."):
			return "mines"
		}
		return "ok"
	}
}

func after(kind string, with fields, then attempt) attempt {
	return func(c *class, role string) string {
		c.members["host"].do(kind, with)
		return then(c, role)
	}
}

func TestEveryRequestAndRouteAgainstEveryRole(t *testing.T) {
	const (
		anyone   = "ok ok ok ok ok removed"
		hostOnly = "ok forbidden forbidden forbidden forbidden removed"
		trusted  = "mines mines ok ok ok removed"
		open     = "ok ok ok ok ok ok"
	)
	polling := func(then attempt) attempt { return after("poll_open", fields{"kind": "move"}, then) }
	sentOff := func(then attempt) attempt { return after("breakout_open", fields{"size": 2}, then) }
	set := func(name string, value any, then attempt) attempt {
		return after("configure", fields{"settings": fields{name: value}}, then)
	}
	edit, volunteer := request("command", fields{"text": "put 0 3 #"}), request("set_role", fields{"role": "editor"})
	read, copyRoom := route("GET", "/api/rooms/CODE", ""), route("POST", "/api/rooms", `{"from":{"code":"CODE"}}`)

	s := startSite(t, setup{})
	for _, row := range []struct {
		name string
		try  attempt
		// want is the outcome for each of roles.
		want string
	}{
		{"move", request("command", fields{"text": "d"}), "forbidden forbidden ok forbidden forbidden removed"},
		{"edit", edit, "ok ok forbidden forbidden forbidden removed"},
		{"edit while off", set("editing", "off", edit), hostOnly},
		{"demonstrate", request("demonstrate", fields{"text": "d"}), hostOnly},
		{"take_seat", request("take_seat", nil), anyone},
		{"leave_seat", request("leave_seat", nil), anyone},
		{"give_seat", request("give_seat", fields{"member": "EXTRA"}), hostOnly},
		{"set_role of another", request("set_role", fields{"member": "EXTRA", "role": "editor"}), hostOnly},
		{"set_role host", request("set_role", fields{"role": "host"}), hostOnly},
		{"set_role editor", volunteer, "refused ok forbidden forbidden forbidden removed"},
		{"set_role editor while open", set("editing", "open", volunteer), "refused ok ok ok ok removed"},
		{"set_role spectator", request("set_role", fields{"role": "spectator"}), "refused ok ok ok ok removed"},
		{"set_name", request("set_name", fields{"name": "Ada"}), anyone},
		{"restart", request("restart", nil), hostOnly},
		{"restart once won", after("load", fields{"game": "survival", "level": "E P .\n. . .\n. . .\n"},
			after("demonstrate", fields{"text": "a"}, request("restart", nil))), "ok forbidden ok forbidden forbidden removed"},
		{"undo", request("undo", nil), hostOnly},
		{"rewind", request("rewind", fields{"seq": 0}), hostOnly},
		{"load", request("load", fields{"game": "frogger"}), hostOnly},
		{"configure", request("configure", fields{"settings": fields{"locked": true}}), hostOnly},
		{"remove", request("remove", fields{"member": "EXTRA"}), hostOnly},
		{"poll_open", request("poll_open", fields{"kind": "move"}), hostOnly},
		{"poll_close", polling(request("poll_close", nil)), hostOnly},
		{"poll_cancel", polling(request("poll_cancel", nil)), hostOnly},
		{"vote", polling(request("vote", fields{"choice": "w"})), anyone},
		{"point", request("point", fields{"row": 0, "col": 0}), hostOnly},
		{"hint", request("hint", nil), hostOnly},
		{"breakout_open", request("breakout_open", fields{"size": 1}), hostOnly},
		{"breakout_join", sentOff(request("breakout_join", nil)), anyone},
		{"spotlight", sentOff(request("spotlight", nil)), hostOnly},
		{"breakout_close", sentOff(request("breakout_close", nil)), hostOnly},

		{"state", read, trusted},
		{"state while locked", set("locked", true, read), "mines mines ok ok locked removed"},
		{"state while secrets show", set("show_secrets", true, read), "mines mines ok mines mines removed"},
		{"history", route("GET", "/api/rooms/CODE/history", ""), trusted},
		{"history while locked", set("locked", true, route("GET", "/api/rooms/CODE/history", "")), "mines mines ok ok locked removed"},
		{"export level", route("GET", "/api/rooms/CODE/export?format=level", ""), trusted},
		{"export start", route("GET", "/api/rooms/CODE/export?format=level&at=start", ""), trusted},
		{"export input", route("GET", "/api/rooms/CODE/export?format=input", ""), anyone},
		{"export transcript", route("GET", "/api/rooms/CODE/export?format=transcript", ""), "ok ok forbidden forbidden forbidden removed"},
		{"members", route("GET", "/api/rooms/CODE/members", ""), hostOnly},
		{"delete", route("DELETE", "/api/rooms/CODE", ""), hostOnly},
		{"copy", copyRoom, "ok ok forbidden forbidden forbidden removed"},
		{"copy while allowed", set("allow_copies", true, copyRoom), anyone},
		{"create", route("POST", "/api/rooms", `{"game":"frogger"}`), open},
		{"preview", route("POST", "/api/preview", `{"game":"frogger"}`), open},
		{"info", route("GET", "/api/info", ""), open},
		{"page", route("GET", "/r/CODE", ""), open},
		{"health", route("GET", "/healthz", ""), open},
		{"readiness", route("GET", "/readyz", ""), open},
		{"metrics", route("GET", "/metrics", ""), open},
	} {
		var got []string
		for _, role := range roles {
			c := s.newClass()
			got = append(got, row.try(c, role))
			for _, p := range c.members {
				_ = p.CloseNow()
			}
			_ = c.extra.CloseNow()
		}
		same(t, row.name+" by "+strings.Join(roles, ", "), strings.Join(got, " "), row.want)
	}
}
