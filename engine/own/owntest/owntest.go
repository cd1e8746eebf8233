// Package owntest opens the games of engine/own/testdata for tests.
package owntest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridroom/engine/own"
	"gridroom/engine/own/compile/compiletest"
	"gridroom/engine/own/sandbox"
)

// Open builds the game in a folder, and runs it in a pool of its own. The edits are
// pairs of texts: in a copy of the game's one source, each first is replaced by its second.
func Open(t testing.TB, dir string, edits ...string) *own.Game {
	t.Helper()
	name := filepath.Base(dir)
	edited := filepath.Join(t.TempDir(), name)
	must(t, os.CopyFS(edited, os.DirFS(dir)))
	path := filepath.Join(edited, name+".c")
	source, err := os.ReadFile(path)
	must(t, err)
	text := string(source)
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(text, edit[0]) {
			t.Fatalf("%s.c does not have %q", name, edit[0])
		}
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	must(t, os.WriteFile(path, []byte(text), 0o644))

	pool := sandbox.NewPool()
	t.Cleanup(pool.Close)
	game, err := own.Open(compiletest.Game(t, edited), pool)
	must(t, err)
	return game
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
