package compile_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridroom/engine/own/compile"
	"gridroom/engine/own/compile/compiletest"
	"gridroom/engine/own/sandbox"
)

// build compiles files, which are given as a name and then its text.
func build(t *testing.T, files ...string) (wasm []byte, dir string, err error) {
	t.Helper()
	dir = t.TempDir()
	var sources []string
	for pair := range slices.Chunk(files, 2) {
		sources = append(sources, pair[0])
		if err := os.WriteFile(filepath.Join(dir, pair[0]), []byte(pair[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	wasm, err = compile.Build(t.Context(), dir, sources)
	return wasm, dir, err
}

func TestProgramsRunUnchanged(t *testing.T) {
	pool := sandbox.NewPool()
	t.Cleanup(pool.Close)
	for name, c := range map[string]struct {
		files  []string
		random bool
		end    sandbox.End
	}{
		"a large stack, system, assert and maths": {end: sandbox.Exited, files: []string{"my game.c", `
			#include <assert.h>
			#include <math.h>
			#include <stdio.h>
			#include <stdlib.h>
			#include <unistd.h>
			int main(int argc, char **argv) {
				int big[1500000], n;
				system("clear");
				sleep(5);
				printf("n? ");
				assert(scanf("%d", &n) == 1);
				big[n] = sqrt(n);
				printf("%d", big[n]);
			}`}},
		"old habits": {end: sandbox.Exited, files: []string{"old.c", `
			#include <stdio.h>
			#include <stdlib.h>
			char *gets();
			three() { return 3; }
			void main() { char line[9]; printf("n? "); gets(line); printf("%d", atoi(line) / three()); }`}},
		"a format that reads ahead": {end: sandbox.Waiting, files: []string{"ahead.c", `
			#include <stdio.h>
			int main(void) { int n; char c; printf("n? "); scanf("%d\n", &n); printf("%d", n / 3); scanf("%c", &c); printf("%c", c); }`}},
		"C++ with C": {end: sandbox.Exited, files: []string{"three.h", `extern "C" int three();`,
			"three.c", "int three(void) { return 3; }",
			"game.cpp", `
			#include <bits/stdc++.h>
			#include "three.h"
			int main() {
				std::ios::sync_with_stdio(false);
				std::vector<int> n(1);
				system("cls");
				std::cout << "n? ";
				std::cin >> n.at(0);
				std::cout << n[0] / three();
			}`}},
		"the clock, and too deep a stack": {random: true, end: sandbox.Crashed, files: []string{"deep.c", `
			#include <stdio.h>
			#include <stdlib.h>
			#include <time.h>
			int deep(int n) { volatile int room[999]; room[n % 999] = n; return deep(n + 1) + room[0]; }
			int main(void) { srand(time(0) + clock()); printf("n? "); getchar(); printf("3"); return deep(0); }`}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wasm, dir, err := build(t, c.files...)
			compiletest.NeedCompiler(t, err)
			if err != nil {
				t.Fatal(err)
			}
			for _, trace := range []string{dir, "gridroom-build", ".debug_", "/lib/zig", "/usr/"} {
				if bytes.Contains(wasm, []byte(trace)) {
					t.Errorf("the module holds %q", trace)
				}
			}
			module, err := sandbox.NewModule(wasm)
			if err != nil {
				t.Fatal(err)
			}
			if traits, err := pool.Inspect(t.Context(), module); err != nil || traits.Random != c.random {
				t.Errorf("got %+v, %v; want random to be %v", traits, err, c.random)
			}
			got, err := pool.Play(t.Context(), sandbox.Run{Module: module, Input: "9\n"})
			if err != nil || !slices.Equal(got.Steps, []string{"n? ", "3"}) || got.End != c.end {
				t.Errorf("it printed %q and %v, %v", got.Steps, got.End, err)
			}
		})
	}
}

func TestFailuresAreExplained(t *testing.T) {
	for want, files := range map[string][]string{
		"controls the terminal (termios": {"a.c", "#include <termios.h>\nint main(void) { struct termios t; return tcgetattr(0, &t); }"},
		"controls the terminal":          {"a.c", "#include <conio.h>\nint main(void) { return getch(); }"},
		"WASI has no setjmp.h":           {"a.c", "#include <setjmp.h>\njmp_buf b;\nint main(void) { return setjmp(b); }"},
		"no C++ exceptions":              {"a.cpp", "int main() { throw 1; }"},
		"More than one file has a main":  {"a.c", "int main(void) {}", "b.c", "int main(void) {}"},
		"No file has a main":             {"a.c", "int other(void) { return 0; }"},
		"Declare that function":          {"a.c", "int main(void) { srand(1); }"},
		"a.c:2:":                         {"a.c", "int main(void) {\nreturn nothing; }"},
		"a.py is not C or C++":           {"a.py", ""},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			_, _, err := build(t, files...)
			compiletest.NeedCompiler(t, err)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestWithNoCompilerItSaysHowToGetOne(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, _, err := build(t, "a.c", "int main(void) {}")
	if !errors.Is(err, compile.ErrNoCompiler) || !strings.Contains(err.Error(), "ziglang.org") {
		t.Errorf("got %v", err)
	}
}
