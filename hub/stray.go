package hub

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
)

// mendable is a page's path that something has been stuck to, or a room's code alone. The page works out the rest.
var mendable = regexp.MustCompile(`(?i)^/+((r/|(level|lesson|check)\b)|([^a-z0-9/]*[b-df-hj-np-tv-xz2-9]){6}([^a-z0-9]|$))`)

// strayPage gives a person the web client at an address that is no route, and reports whether it did.
// Mail and chat programs add punctuation to links, and turn their # into %23.
func strayPage(w http.ResponseWriter, r *http.Request) bool {
	if r.Method != http.MethodGet && r.Method != http.MethodHead ||
		strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/assets/") {
		return false
	}
	status := http.StatusOK
	if !mendable.MatchString(r.URL.Path) {
		if !strings.Contains(r.Header.Get("Accept"), "text/html") {
			return false
		}
		status = http.StatusNotFound
	}
	_ = reply(w, r, status, htmlType, pageAt(r.URL.EscapedPath()))
	return true
}

// pageAt is the client's one page. It finds the root by a relative path, so any sub-path works unconfigured.
func pageAt(path string) []byte {
	base := `<base href="./` + strings.Repeat("../", strings.Count(path, "/")-1) + `">`
	return bytes.Replace(index(), []byte(`<base href="./">`), []byte(base), 1)
}
