package sandbox

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"gridroom/engine/own/compile/compiletest"
)

const level = "w 1 1\nq\n"

func unruly(t *testing.T) (*Pool, *Module) {
	t.Helper()
	wasm, err := os.ReadFile(filepath.Join(compiletest.Game(t, "../testdata/unruly"), "game.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	module, err := NewModule(wasm)
	if err != nil {
		t.Fatal(err)
	}
	pool := NewPool()
	t.Cleanup(pool.Close)
	return pool, module
}

func play(t *testing.T, pool *Pool, run Run) Result {
	t.Helper()
	result, err := pool.Play(t.Context(), run)
	if err != nil {
		t.Error(err)
	}
	return result
}

func TestOutputIsCutIntoStepsAtEachRead(t *testing.T) {
	pool, module := unruly(t)
	got := play(t, pool, Run{Module: module, Input: level + "p\nO\n", EndInput: true})
	want := []string{
		"", "Placed at 1, 1.\n", "Steps: 0\n@...\n.#..\n....\n...G\nCommand: ", "All is well.\nCommand: ", "Still in.\nCommand: ", "Bye.\n",
	}
	if !slices.Equal(got.Steps, want) || got.End != Exited || got.Lines != 4 {
		t.Errorf("got %+v", got)
	}
	if early := play(t, pool, Run{Module: module, Input: level + "Q\np\np\n", From: 3}); early.End != Exited || early.Lines != 3 {
		t.Errorf("a program that exits early gave %+v", early)
	}
}

func TestAPausedProgramGivesWhatANewOneWould(t *testing.T) {
	pool, module := unruly(t)
	input := level + strings.Repeat("s\nd\nw\na\n", 5)
	whole := play(t, pool, Run{Module: module, Input: input})
	started := pool.lastID
	sofar := ""
	for i, line := range slices.Collect(strings.Lines(input)) {
		sofar += line
		if got := play(t, pool, Run{Module: module, Input: sofar, From: i + 1}); !slices.Equal(got.Steps, whole.Steps[i+1:i+2]) {
			t.Fatalf("line %d gave %q, and not %q", i+1, got.Steps, whole.Steps[i+1])
		}
	}
	// A worker that a busy machine has made slow is passed over, so a few more may have been started.
	if more := pool.lastID - started; more > 5 {
		t.Errorf("%d programs were started for one game", more)
	}
}

func TestMisbehaviourCostsOnlyItsOwnRun(t *testing.T) {
	pool, module := unruly(t)
	var runs sync.WaitGroup
	for command, ends := range map[string][]End{
		"H": {Hung}, "B": {Hung}, "F": {Flooded}, "C": {Crashed},
		// On a busy machine, these two may run out of time first.
		"R": {Crashed, Hung}, "M": {OutOfMemory, Hung},
	} {
		runs.Go(func() {
			got := play(t, pool, Run{Module: module, Input: level + command + "\np\n", From: 3})
			if !slices.Contains(ends, got.End) || got.Lines != 3 {
				t.Errorf("after %s the program %v, at line %d", command, got.End, got.Lines)
			}
			if after := play(t, pool, Run{Module: module, Input: level + "p\n", From: 3}); after.End != Waiting {
				t.Errorf("beside %s, a sound run %v", command, after.End)
			}
		})
	}
	runs.Wait()
}

func TestARunOutlivesTheDeathOfItsWorker(t *testing.T) {
	pool, module := unruly(t)
	play(t, pool, Run{Module: module, Input: level})
	pool.background.Wait()
	for _, w := range pool.workers {
		w.kill()
		<-w.exited
	}
	if got := play(t, pool, Run{Module: module, Input: level + "p\n", From: 3}); !slices.Equal(got.Steps, []string{"All is well.\nCommand: "}) {
		t.Errorf("got %+v", got)
	}
}

func TestNoRunWaitsForAWorkerThatIsStillBusyAfterCompiling(t *testing.T) {
	pool, module := unruly(t)
	held, err := pool.take(t.Context(), Run{Module: module})
	if err != nil {
		t.Fatal(err)
	}
	held.worker.loading.Store(true)
	var other sync.WaitGroup
	other.Go(func() { play(t, pool, Run{Module: module, Input: level}) })
	pool.mu.Lock()
	for !held.worker.slow {
		pool.changed.Wait()
	}
	pool.mu.Unlock()
	if _, err := pool.load(held.worker, module); err != nil {
		t.Fatal(err)
	}
	other.Wait() // The first worker is never given back.
}

func TestACommandThatIsAskedAgainIsNotPlayedAgain(t *testing.T) {
	pool, module := unruly(t)
	run := Run{Module: module, Input: level + "s\np\n", From: 4}
	first, started := play(t, pool, run), pool.lastID
	if again := play(t, pool, run); !reflect.DeepEqual(again, first) || pool.lastID != started {
		t.Errorf("got %+v after %+v, from %d more programs", again, first, pool.lastID-started)
	}
}

func TestTheShelfGivesUpItsOldestPrograms(t *testing.T) {
	s, home, module := shelf{at: map[place][]*paused{}}, &worker{}, &Module{}
	for id, input := range []string{"a\n", "b\n", "c\n", "d\n"} {
		s.put(&paused{place: place{input: input}, id: uint64(id), worker: home, memory: MaxMemoryBytes})
	}
	if !slices.Equal(home.forget, []uint64{0}) || s.find(Run{Module: module, Input: "a\nw\n", From: 2}) != nil {
		t.Errorf("the worker is to forget %v", home.forget)
	}
	if s.find(Run{Module: module, Input: "d\nw\nw\n", From: 3}) == nil || s.find(Run{Module: module, Input: "d\nw\n", From: 1}) != nil {
		t.Error("a program may be reused just when it has not passed the steps that are wanted")
	}
}

func TestWhatIsNoProgramIsRefused(t *testing.T) {
	pool, sound := unruly(t)
	if traits, err := pool.Inspect(t.Context(), sound); err != nil || traits.Random {
		t.Errorf("got %+v, %v", traits, err)
	}
	for wasm, want := range map[string]string{
		"\x7fELF": "not a WebAssembly module", "\x00asm\x01\x00\x00\x00": "not a WASI program", string(sound.wasm[:900]): "cannot be run",
	} {
		module, err := NewModule([]byte(wasm))
		if err == nil {
			_, err = pool.Inspect(t.Context(), module)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
