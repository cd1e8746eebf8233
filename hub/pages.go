package hub

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"sync"
	"time"

	"gridroom/web"
)

// How long a browser may keep a file. An asset's name changes with its content.
const (
	revalidate = "no-cache"
	forever    = "public, max-age=31536000, immutable"
)

// assetTypes is ours because the system's table differs from machine to machine.
var assetTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".txt": textType,
}

const htmlType = "text/html; charset=utf-8"

var index = sync.OnceValue(func() []byte {
	page, _ := fs.ReadFile(web.Files(), "index.html") // It is embedded.
	return page
})

func (h *Hub) routePages() error {
	for _, page := range []string{"/{$}", "/level", "/lesson", "/check", "/compare", "/r/{code}", "/r/{code}/projector", "/r/{code}/replay", "/r/{code}/report"} {
		h.handle("GET "+page, newAsset(pageAt(page), htmlType, revalidate).serve)
		if page != "/{$}" {
			h.handle("GET "+page+"/{$}", dropSlash)
		}
	}
	return fs.WalkDir(web.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "index.html" {
			return err
		}
		kind, known := assetTypes[path.Ext(name)]
		if !known {
			return fmt.Errorf("the web client's %s is of no type that the server knows", name)
		}
		caching := revalidate
		if path.Dir(name) == "assets" {
			caching = forever
		}
		content, err := fs.ReadFile(web.Files(), name)
		h.handle("GET /"+name, newAsset(content, kind, caching).serve)
		return err
	})
}

func dropSlash(w http.ResponseWriter, r *http.Request) error {
	redirect(w, (&url.URL{Path: "../" + path.Base(r.URL.Path), RawQuery: r.URL.RawQuery}).String())
	return nil
}

// asset is a reply that never changes, compressed when it is first asked for.
type asset struct {
	plain         []byte
	kind, caching string
	packed        func() []byte
	tag           func() string
}

func newAsset(content []byte, kind, caching string) *asset {
	return &asset{
		plain: content, kind: kind, caching: caching,
		packed: sync.OnceValue(func() []byte {
			compressor, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // The level is valid.
			return compress(compressor, content)
		}),
		tag: sync.OnceValue(func() string {
			sum := sha256.Sum256(content)
			return fmt.Sprintf(`W/"%x"`, sum[:12])
		}),
	}
}

func (a *asset) serve(w http.ResponseWriter, r *http.Request) error {
	header, content := w.Header(), a.plain
	header.Set("Content-Type", a.kind)
	header.Set("Cache-Control", a.caching)
	header.Set("ETag", a.tag())
	header.Set("Vary", "Accept-Encoding")
	if acceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		content = a.packed()
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	return nil
}
