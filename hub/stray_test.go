package hub_test

import (
	"strings"
	"testing"
)

func TestADamagedLinkGetsThePage(t *testing.T) {
	s := startSite(t, setup{})
	for path, base := range map[string]string{
		"/check.": "./", "/BCD234": "./", "/bcd-234)": "./", "/level%23game=maze&title=a%2Fb": "./",
		"/r/BCD234/replay.": "./../../", "/r/BCD234/projector%23host=abc": "./../../",
	} {
		page := s.get(path)
		same(t, path, []any{page.status, strings.Contains(page.body, `<base href="`+base+`">`)}, []any{200, true})
	}
	lost := s.get("/no/such/page", "Accept", "text/html")
	same(t, "a person's wrong address", []any{lost.status, lost.header.Get("Content-Type")}, []any{404, "text/html; charset=utf-8"})
	same(t, "a program's wrong address", s.get("/no/such/page").json["code"], "not_found")
	same(t, "a wrong address in the API", s.get("/api/nothing", "Accept", "text/html").json["code"], "not_found")
}
