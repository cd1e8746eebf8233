// Package web holds the built browser client. Its source is in src, and
// "npm run build" rewrites dist from it.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var built embed.FS

// Files returns the client's files: index.html, and assets/ with names that
// change whenever the content does.
func Files() fs.FS {
	files, err := fs.Sub(built, "dist")
	if err != nil {
		panic(err) // Sub fails only on a malformed path.
	}
	return files
}
