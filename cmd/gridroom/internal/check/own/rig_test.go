package own_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/own"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine/own/compile"
	"gridroom/engine/own/compile/compiletest"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
	"gridroom/room/testkit"
)

var (
	allGames = flag.Bool("all-games", false, "plant every mistake, and play the whole fixed set on each")
	seed     = flag.Int64("seed", 0, "choose the games with this seed")
)

var folders = map[string]string{
	"penguin": "../../../../../docs/games/penguin",
	"orchard": "../../../../../engine/own/testdata/orchard",
	"unruly":  "../../../../../engine/own/testdata/unruly",
}

var pool = sandbox.NewPool()

func TestMain(m *testing.M) {
	defer pool.Close()
	m.Run()
}

// edits are pairs of a text in a game's source and what takes its place.
type edits []string

func sourceOf(t testing.TB, game string, changes edits) (dir string) {
	raw, err := os.ReadFile(filepath.Join(folders[game], game+".c"))
	testkit.Must(t, err)
	source := string(raw)
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(source, changes[i]) {
			t.Fatalf("%s.c has no %q", game, changes[i])
		}
		source = strings.ReplaceAll(source, changes[i], changes[i+1])
	}
	dir = t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, game+".c"), []byte(source), 0o644))
	return dir
}

// native compiles a game's program with some edits.
func native(t testing.TB, game string, changes edits) program.Program {
	testkit.Slow(t)
	dir := sourceOf(t, game, changes)
	testkit.Run(t, dir, nil, testkit.FindProgram(t, "CC", "cc"), "-w", "-o", game, game+".c")
	p, err := program.Find([]string{filepath.Join(dir, game)})
	testkit.Must(t, err)
	return p
}

// wasm builds a game's reference with some edits.
func wasm(t testing.TB, game string, changes edits) (*spec.Game, *reference.Wasm) {
	testkit.Slow(t)
	described, err := spec.Load(folders[game])
	testkit.Must(t, err)
	described.Dir = sourceOf(t, game, changes)
	built, err := compile.Build(t.Context(), described.Dir, described.Sources)
	compiletest.NeedCompiler(t, err)
	testkit.Must(t, err)
	module, err := sandbox.NewModule(built)
	testkit.Must(t, err)
	return described, reference.NewWasm(described, pool, module)
}

// course is a game's book, which is made once for all tests.
type course struct {
	*own.Course
	book    *book.Book
	spec    *spec.Game
	program *reference.Wasm
}

var (
	making  sync.Mutex
	courses = map[string]course{}
)

func courseOf(t testing.TB, game string) course {
	making.Lock()
	defer making.Unlock()
	if _, made := courses[game]; !made {
		described, played := wasm(t, game, nil)
		order := book.Order{Seed: *seed, Games: 25}
		if *allGames {
			order.Games = 0
		}
		made, err := book.Make(t.Context(), described, played, order)
		testkit.Must(t, err)
		courses[game] = course{own.NewCourse(made), made, described, played}
	}
	return courses[game]
}

func (c course) check(t testing.TB, p program.Program, options check.Options) check.Result {
	options.HangAfter = 400 * time.Millisecond
	checker, err := check.New(c.Subject(t.Context(), c.program.Play), options)
	testkit.Must(t, err)
	result := checker.Run(t.Context(), p, check.Share{Workers: runtime.GOMAXPROCS(0)})
	testkit.Must(t, result.Error)
	return result
}

// summary has each finding's rule, and its kind unless that is "wrong".
func summary(r check.Result) string {
	var words []string
	for _, f := range r.Findings {
		words = append(words, strings.TrimSuffix(f.Rule.ID+":"+string(f.Kind), ":wrong"))
	}
	return strings.Join(words, " ")
}

func details(r check.Result) (text string) {
	for _, f := range r.Findings {
		text += fmt.Sprintf("\n%s: %s %q", f.Rule.ID, f.Detail, f.Input)
	}
	for _, rule := range r.Unjudged() {
		text += fmt.Sprintf("\n? %s: %s", rule.ID, rule.Reason)
	}
	return fmt.Sprint(r.Mark(), " of ", r.OutOf, " in ", r.Games, " runs", text)
}
