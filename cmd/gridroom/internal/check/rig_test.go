package check_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gridroom/cmd/gridroom/internal/program"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

// built is the folder of the programs in testdata, each compiled when first wanted.
var built string

func TestMain(m *testing.M) {
	var err error
	if built, err = os.MkdirTemp("", "planted-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(built)
	rig.Main(m)
}

var compiling sync.Mutex

// planted is the command line of a game's program in testdata, with some switches on.
func planted(t testing.TB, game, switches string) []string {
	testkit.Slow(t)
	compiler, path := testkit.FindProgram(t, "CC", "cc"), filepath.Join(built, game)
	compiling.Lock()
	defer compiling.Unlock()
	if _, err := os.Stat(path); err != nil {
		// A static program starts sooner, but not every system can link one.
		if exec.Command(compiler, "-O1", "-static", "-o", path, "testdata/"+game+".c").Run() != nil {
			testkit.Run(t, ".", nil, compiler, "-O1", "-o", path, "testdata/"+game+".c")
		}
	}
	return append([]string{path}, strings.Fields(switches)...)
}

type finding struct{ Rule, Kind, Message, Input, Expected, Got string }

// outcome is one run of gridroom, and its JSON if it printed any.
type outcome struct {
	Findings, Format []finding
	Rules            []struct{ ID, Status string }
	Complete         bool

	stdout, stderr string
	status         int
}

func gridroom(t testing.TB, args ...string) (o outcome) {
	var stdout, stderr strings.Builder
	command := exec.Command(rig.Program(t), args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout: stdout.String(), stderr: stderr.String(), status: command.ProcessState.ExitCode()}
}

// check asks for JSON, and allows for a slow machine.
func check(t testing.TB, flags, words []string) outcome {
	o := gridroom(t, slices.Concat([]string{"check", "--format=json", "--time-limit=10m"}, flags, []string{"--"}, words)...)
	if err := json.Unmarshal([]byte(o.stdout), &o); err != nil {
		t.Fatalf("%v\n%s%s", err, o.stdout, o.stderr)
	}
	return o
}

// summary has each finding's rule, and its kind unless that is "wrong".
func (o outcome) summary() string {
	var words []string
	for _, f := range o.Findings {
		words = append(words, strings.TrimSuffix(f.Rule+":"+f.Kind, ":wrong"))
	}
	return strings.Join(words, " ")
}

func (o outcome) details() (text string) {
	for _, f := range o.Findings {
		text += fmt.Sprintf("%s %q\n", f.Message, f.Input)
	}
	return text + o.stderr
}

// output is what a program prints, even if it then crashes or never ends.
func output(t testing.TB, words []string, input string) string {
	p, err := program.Find(words)
	testkit.Must(t, err)
	run, err := p.Run(t.Context(), input, program.Limits{Time: testkit.Patience, Output: 1 << 16})
	testkit.Must(t, err)
	return run.Output
}
