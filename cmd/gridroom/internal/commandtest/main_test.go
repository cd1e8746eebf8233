package commandtest

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

var games = []engine.Game{frogger.Game(), maze.Game(), survival.Game()}

func TestMain(m *testing.M) {
	// The race detector would otherwise sleep for a second as each command exits.
	os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0")
	rig.Main(m)
}

// scriptCommands are what a script may say, besides testscript's own words and "status".
type scriptCommands = map[string]func(*testscript.TestScript, bool, []string)

// runScripts runs a folder of scripts, with gridroom on their PATH.
func runScripts(t *testing.T, dir string, own scriptCommands) {
	runScriptsWith(t, rig.Instrumented(t), dir, own)
}

// runScriptsWith is runScripts for another build of gridroom.
func runScriptsWith(t *testing.T, program, dir string, own scriptCommands) {
	bin, commands := filepath.Dir(program), scriptCommands{"status": expectStatus}
	maps.Copy(commands, own)
	testscript.Run(t, testscript.Params{Dir: dir, Cmds: commands, Setup: func(env *testscript.Env) error {
		env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
		return nil
	}})
}

// expectStatus is "status N COMMAND...": it runs a command that must fail with status N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
