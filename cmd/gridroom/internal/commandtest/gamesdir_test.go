package commandtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gridroom/cmd/gridroom/internal/rig"
)

func TestGamesDirScripts(t *testing.T) {
	runScriptsWith(t, rig.Program(t), "testdata/gamesdir", scriptCommands{"install": installPenguin})
}

// installPenguin is "install DIR": it copies the shipped game there.
func installPenguin(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[0]), os.DirFS(filepath.Join(rig.Repository, "docs", "games", "penguin"))))
}
