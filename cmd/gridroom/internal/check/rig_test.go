package check_test

import (
	"encoding/json"
	"flag"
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

var (
	allGames     = flag.Bool("all-games", false, "plant each mistake alone, and play the whole fixed set on it")
	slowPrograms = flag.Bool("slow-programs", false, "also check Java, Go and programs that sleep, which takes some minutes")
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

// compiled is a C program in testdata.
func compiled(t testing.TB, source string) string {
	testkit.Slow(t)
	compiler := testkit.FindProgram(t, "CC", "cc")
	path := filepath.Join(built, strings.TrimSuffix(filepath.Base(source), ".c"))
	compiling.Lock()
	defer compiling.Unlock()
	if _, err := os.Stat(path); err != nil {
		// A static program starts sooner, but not every system can link one.
		if exec.Command(compiler, "-O1", "-static", "-o", path, "testdata/"+source).Run() != nil {
			testkit.Run(t, ".", nil, compiler, "-O1", "-o", path, "testdata/"+source)
		}
	}
	return path
}

// planted is the command line of a game's program in testdata, with some switches on.
func planted(t testing.TB, game, switches string) []string {
	return append([]string{compiled(t, game+".c")}, strings.Fields(switches)...)
}

// quickly are the flags that check a game with few of its longer games, and little patience for a hang.
func quickly(game string, more ...string) []string {
	flags := []string{game, "--hang-after=400ms"}
	if !*allGames {
		flags = append(flags, "--games="+map[string]string{"frogger": "1", "maze": "3", "survival": "15"}[game])
	}
	return append(flags, more...)
}

func file(t testing.TB, name, text string, mode os.FileMode) string {
	return fileIn(t, t.TempDir(), name, text, mode)
}

func fileIn(t testing.TB, dir, name, text string, mode os.FileMode) string {
	path := filepath.Join(dir, name)
	testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	testkit.Must(t, os.WriteFile(path, []byte(text), mode))
	testkit.Must(t, os.Chmod(path, mode))
	return path
}

type finding struct{ Rule, Kind, Message, Input, Expected, Got, Repeat string }

type ruleResult struct {
	ID, Status string
	Stage      int
}

// outcome is one run of gridroom, and its JSON if it printed any.
type outcome struct {
	Findings, Format []finding
	Rules            []ruleResult
	Complete         bool
	Games            int
	Mark             *float64
	OutOf            float64 `json:"out_of"`
	CutShort         string  `json:"cut_short"`
	Version, SHA256  string
	Seed             int

	stdout, stderr string
	status         int
}

func gridroom(t testing.TB, args ...string) outcome {
	command := exec.Command(rig.Program(t), args...)
	// Tests run side by side, so a second core would only add to each one's cost.
	command.Env = append(os.Environ(), "GOMAXPROCS=1")
	return outcomeOf(t, command)
}

func outcomeOf(t testing.TB, command *exec.Cmd) outcome {
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout: stdout.String(), stderr: stderr.String(), status: command.ProcessState.ExitCode()}
}

// check asks for JSON.
func check(t testing.TB, flags, words []string) outcome {
	return decoded(t, gridroom(t, slices.Concat([]string{"check", "--format=json"}, flags, []string{"--"}, words)...))
}

func decoded(t testing.TB, o outcome) outcome {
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

// mark is -1 if there is none.
func (o outcome) mark() float64 {
	if o.Mark == nil {
		return -1
	}
	return *o.Mark
}

func (o outcome) statusOf(id string) string {
	for _, rule := range o.Rules {
		if rule.ID == id {
			return rule.Status
		}
	}
	return "not listed"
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
	patience := program.Spent{CPU: testkit.Patience, Idle: testkit.Patience}
	run, err := p.Run(t.Context(), program.Job{Input: input, Time: patience, Output: 1 << 16})
	testkit.Must(t, err)
	return run.Output
}
