package hub_test

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gridroom/hub"
)

func TestAHallsComparisonsAreAllAnsweredAndHoldNobodyUp(t *testing.T) {
	const students, cost = 400, 50 * time.Millisecond
	paste := strings.Repeat(" ", 99_000)
	for name, headers := range map[string]func(i int) []string{
		"without names": func(int) []string { return nil },
		"one name":      func(int) []string { return []string{"Gridroom-Caller", "flood"} },
		"new names from another school": func(i int) []string {
			return []string{"Gridroom-Caller", fmt.Sprint(i), "X-Forwarded-For", "192.0.2.1"}
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := startSite(t, setup{pipes: true, Config: hub.Config{
					TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
					Compare: func(context.Context, string, []byte) ([]byte, error) {
						time.Sleep(cost)
						return []byte("{}"), nil
					},
				}})
				var answered atomic.Int32
				var hall sync.WaitGroup
				for i := range students {
					hall.Go(func() {
						if s.call(http.MethodPost, "/api/compare", paste, headers(i)...).status == http.StatusOK {
							answered.Add(1)
						}
					})
				}
				synctest.Wait()
				if read := s.received.Load(); read > 8<<20 {
					t.Errorf("the server has taken in %d bytes of bodies that must wait", read)
				}

				began := time.Now()
				same(t, "the teacher's preview", s.call(http.MethodPost, "/api/preview", plainRiver+paste).status, 200)
				s.create(plainRiver + paste)
				same(t, "the teacher's wait", time.Since(began), time.Duration(0))
				same(t, "another student", s.call(http.MethodPost, "/api/compare", paste, "Gridroom-Caller", "ann").status, 200)
				if took := time.Since(began); took > 3*cost {
					t.Errorf("another student waited %v", took)
				}
				hall.Wait()
				same(t, "answered", answered.Load(), students)
			})
		})
	}
}

func TestOwnHeadersLeaveAuthorizationToAProxy(t *testing.T) {
	s := startSite(t, setup{})
	code, token := s.create(plainRiver)
	room := "/api/rooms/" + code
	for _, login := range []string{"", "Basic c2Nob29sOnBhc3M=", "Bearer the-proxys-own"} {
		same(t, "a host with "+login, s.get(room+"/members", "Gridroom-Token", token, "Authorization", login).status, 200)
		same(t, "a spectator with "+login, s.get(room, "Gridroom-Caller", "ann", "Authorization", login).status, 200)
	}
	forged := s.get(room, "Gridroom-Token", "forged")
	same(t, "a forged token", []any{forged.status, forged.json["code"], forged.header["Www-Authenticate"]}, "[403 bad_token []]")
	arrived := s.call(http.MethodPost, "/api/check/call", "four", "Gridroom-Caller", "ann", "Authorization", "Bearer the-proxys-own")
	same(t, "what /check is told", arrived.body, `{"bytes":4,"caller":"ann","token":""}`)
}
