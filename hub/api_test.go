package hub_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"gridroom/hub"
)

func TestErrorsHaveAStatusACodeAndACause(t *testing.T) {
	s := startSite(t, setup{})
	code, _ := s.create(`{"game":"frogger"}`)
	for _, c := range []struct {
		request, body string
		status        int
		code, says    string
	}{
		{"POST /api/rooms", `{`, 400, "bad_request", "not JSON"},
		{"POST /api/rooms", `{}`, 400, "bad_request", `"game"`},
		{"POST /api/rooms", `{"game":"chess"}`, 400, "bad_request", "frogger, survival"},
		{"POST /api/rooms", `{"game":"survival","options":{"width":201}}`, 400, "bad_request", "200"},
		{"POST /api/rooms", "{\"game\":\"frogger\",\"name\":\"\xff\"}", 400, "bad_request", "UTF-8"},
		{"POST /api/rooms", strings.Repeat(" ", 128<<10+1), 413, "too_large", "128 KiB"},
		{"POST /api/rooms", `{"from":{"code":"` + code + `","seq":5}}`, 400, "bad_request", "no change 5"},
		{"POST /api/preview", `{"game":"survival","level":". P .\n. ? .\n. E .\n"}`, 400, "bad_request", "line 2"},
		{"GET /api/rooms", "", 405, "bad_request", "POST"},
		{"PUT /api/rooms/" + code, "", 405, "bad_request", "GET or DELETE"},
		{"GET /api/rooms/BBBBBB", "", 404, "not_found", "no room"},
		{"GET /api/rooms/%7Bx%7D/history", "", 404, "not_found", "no room"},
		{"GET /api/nothing", "", 404, "not_found", "nothing"},
		{"GET /api/rooms/" + code + "/history?after=-1", "", 400, "bad_request", "after"},
		{"GET /api/rooms/" + code + "/history?limit=many", "", 400, "bad_request", "limit"},
		{"GET /api/rooms/" + code + "/export?format=pdf", "", 400, "bad_request", "level, input or transcript"},
		{"GET /api/rooms/" + code + "/ws", "", 426, "bad_request", "Upgrade"},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		got := s.call(method, path, c.body)
		if message, _ := got.json["message"].(string); got.status != c.status || got.json["code"] != c.code || !strings.Contains(message, c.says) {
			t.Errorf("%s: got %d %s, want %d %s saying %q", c.request, got.status, got.body, c.status, c.code, c.says)
		}
	}
	same(t, "a forged token", s.get("/api/rooms/"+code, "Authorization", "Bearer forged").status, 401)
	same(t, "a proxy's own login", s.get("/api/rooms/"+code, "Authorization", "Basic c2Nob29sOnBhc3M=").status, 200)
	same(t, "counted refusals", s.hasMetric(`gridroom_http_refusals_total{code="not_found"} 3`), true)
}

func TestHistoryPagesHoldAHundredByDefaultAndAThousandAtMost(t *testing.T) {
	s := startSite(t, setup{})
	code, token := s.create(`{"game":"frogger"}`)
	host := s.join(code, token)
	for range 1001 {
		host.do("command", fields{"text": "s"})
	}
	for query, want := range map[string]int{"": 100, "?limit=5000": 1000, "?limit=0": 0, "?after=999": 2} {
		same(t, "the patches for "+query, len(s.get("/api/rooms/" + code + "/history" + query).json["patches"].([]any)), want)
	}
}

func TestTheCreateKeyGuardsCreatingAlone(t *testing.T) {
	s := startSite(t, setup{createKey: "open-sesame"})
	same(t, "the notice", s.get("/api/info").json["create_key_required"], true)
	same(t, "no key", s.call("POST", "/api/rooms", `{"game":"frogger"}`).status, 403)
	same(t, "a wrong key", s.call("POST", "/api/rooms", `{"game":"frogger","create_key":"open-barley"}`).status, 403)
	code, token := s.create(`{"game":"frogger","create_key":"open-sesame"}`)
	guest := s.join(code, "")
	same(t, "deleting", s.call("DELETE", "/api/rooms/"+code, "", "Authorization", "Bearer "+token).status, 204)
	for _, secret := range []string{"open-sesame", "open-barley", token, guest.token} {
		if strings.Contains(s.log.String(), secret) {
			t.Errorf("%s is in the log: %s", secret, s.log.String())
		}
	}
}

func TestEveryPageFindsItsAssetsUnderAnySubPath(t *testing.T) {
	s := startSite(t, setup{Config: hub.Config{PublicURL: "https://school.example/cs1/games"}})
	for _, prefix := range []string{"", "/cs1/games"} {
		for _, path := range []string{"/", "/level", "/check", "/r/BCD234", "/r/BCD234.4.1/projector", "/r/BCD234/replay"} {
			page := s.get(prefix + path)
			same(t, path+"'s type", page.header.Get("Content-Type"), "text/html; charset=utf-8")
			if policy := page.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'self'") || strings.Contains(policy, "unsafe") {
				t.Errorf("%s has the policy %q", path, policy)
			}
			links := regexp.MustCompile(`(?:href|src)="([^"]+)"`).FindAllStringSubmatch(page.body, -1)
			base := (&url.URL{Path: prefix + path}).ResolveReference(&url.URL{Path: links[0][1]})
			same(t, path+"'s base", base.Path, prefix+"/")
			for _, link := range links[1:] {
				same(t, link[1], s.get(base.Path+link[1]).status, 200)
			}
		}
	}
	same(t, "a sub-path without its slash", s.get("/cs1/games").header.Get("Location"), "./games/")
	same(t, "a room with a slash too many", s.get("/cs1/games/r/BCD234/").header.Get("Location"), "../BCD234")
	created := s.call("POST", "/cs1/games/api/rooms", `{"game":"frogger"}`)
	same(t, "a room's link", created.json["url"], "https://school.example/cs1/games/r/"+created.json["code"].(string))
}

func TestFilesAreCompressedAndRevalidated(t *testing.T) {
	s := startSite(t, setup{})
	plain, packed := s.get("/api/games", "Accept-Encoding", "gzip;q=0"), s.get("/api/games", "Accept-Encoding", "br, gzip")
	reader, err := gzip.NewReader(strings.NewReader(packed.body))
	must(t, err)
	unpacked, err := io.ReadAll(reader)
	must(t, err)
	same(t, "the games", len(plain.json["games"].([]any)), 2)
	same(t, "the same unpacked", string(unpacked) == plain.body, true)
	same(t, "a second visit", s.get("/api/games", "If-None-Match", plain.header.Get("ETag")).status, http.StatusNotModified)
}

func TestOrigins(t *testing.T) {
	loopback := []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	public := hub.Config{PublicURL: "https://school.example/games/"}
	for _, c := range []struct {
		name, origin, host, forwarded string
		config                        hub.Config
		admitted                      bool
	}{
		{name: "no browser", host: "games.example", admitted: true},
		{name: "the page's own", origin: "http://Games.example:8080", host: "games.example:8080", admitted: true},
		{name: "a default port spelt out", origin: "https://games.example", host: "games.example:443", admitted: true},
		{name: "IPv6", origin: "http://[fd00::1]:8080", host: "[fd00::1]:8080", admitted: true},
		{name: "another site", origin: "https://evil.example", host: "games.example"},
		{name: "another port", origin: "http://games.example:81", host: "games.example"},
		{name: "a sandbox", origin: "null", host: "games.example"},
		{name: "the public URL with Host rewritten", origin: "https://school.example", host: "backend:8080", config: public, admitted: true},
		{name: "the public host without TLS", origin: "http://school.example", host: "backend:8080", config: public},
		{name: "a trusted proxy's word", origin: "https://a.example", host: "backend", forwarded: "a.example", config: hub.Config{TrustedProxies: loopback}, admitted: true},
		{name: "anyone else's word", origin: "https://a.example", host: "backend", forwarded: "a.example"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, headers := startSite(t, setup{Config: c.config}), []string{"Origin", c.origin, "Host", c.host, "X-Forwarded-Host", c.forwarded}
			_, upgrade := s.tryDial("/api/check/ws", headers...)
			got, want := []int{upgrade, s.call("POST", "/api/rooms", `{"game":"frogger"}`, headers...).status}, []int{101, 201}
			if !c.admitted {
				want = []int{403, 403}
				same(t, "both values in the log", strings.Contains(s.log.String(), `"origin":"`+c.origin+`","host":"`+c.host+`"`), true)
			}
			same(t, "the upgrade and the creation", got, want)
		})
	}
}

func TestLinksFollowOnlyATrustedProxy(t *testing.T) {
	for proxy, want := range map[string]string{"127.0.0.1/32": "https://school.example:8443/r/", "10.0.0.0/8": "http://backend/r/"} {
		s := startSite(t, setup{Config: hub.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix(proxy)}}})
		created := s.call("POST", "/api/rooms", `{"game":"frogger"}`, "Host", "backend", "X-Forwarded-Host", "school.example:8443", "X-Forwarded-Proto", "https")
		same(t, "the link when trusting "+proxy, created.json["url"], want+created.json["code"].(string))
	}
}

func TestABadPublicURLIsRefusedWithoutQuotingIt(t *testing.T) {
	for _, bad := range []string{"school.example", "ftp://school.example", "https://", "https://me:hunter2@school.example", "https://school.example/?x=1"} {
		if _, err := hub.New(nil, hub.Config{PublicURL: bad}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	s := startSite(t, setup{})
	code, _ := s.create(`{"game":"frogger","name":"<img src=x>","settings":{"title":"</title><script>"}}`)
	for _, path := range []string{"/r/" + code, "/r/%3Cscript%3Ealert(1)", "/api/rooms/" + code, "/api/rooms/" + code + "/history"} {
		if body := s.get(path).body; strings.Contains(body, "<img") || strings.Contains(body, "<script>") {
			t.Errorf("%s has markup in %s", path, body)
		}
	}
	exported := s.get("/api/rooms/" + code + "/export?format=level").header
	same(t, "an export's type", exported.Get("Content-Type")+" "+exported.Get("X-Content-Type-Options"), "text/plain; charset=utf-8 nosniff")
}
