// Package compiletest builds games for tests.
package compiletest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"gridroom/engine/own/compile"
	"gridroom/engine/own/spec"
)

// Game copies a game's folder to a temporary one of the same name, builds its game.wasm,
// and returns the copy. The copy is alone in its parent, which can serve as --games-dir.
func Game(t testing.TB, dir string) string {
	t.Helper()
	game, err := spec.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	copied := filepath.Join(t.TempDir(), game.Name)
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	wasm, err := compile.Build(t.Context(), copied, game.Sources)
	NeedCompiler(t, err)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(copied, spec.ProgramFile), wasm, 0o644); err != nil {
		t.Fatal(err)
	}
	return copied
}

// NeedCompiler skips the test if err says that there is no compiler, or fails it if GRIDROOM_TEST_STRICT is 1.
func NeedCompiler(t testing.TB, err error) {
	t.Helper()
	if !errors.Is(err, compile.ErrNoCompiler) {
		return
	}
	if os.Getenv("GRIDROOM_TEST_STRICT") == "1" {
		t.Fatal(err)
	}
	t.Skip(err)
}
