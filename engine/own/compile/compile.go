// Package compile turns a lecturer's unchanged C or C++ into a WASI module, with zig or clang.
package compile

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// support is linked into every program.
//
//go:embed support/support.c
var support []byte

// ErrNoCompiler is wrapped by the error of Build when nothing here compiles to WASI.
var ErrNoCompiler = errors.New("no compiler for WASI was found")

const howToGetOne = `Get either of these, and build again:
  zig, one download for Windows, macOS or Linux: https://ziglang.org/download/ (put it on PATH),
    or brew install zig, winget install zig.zig, or conda install -c conda-forge zig
  clang, on Debian or Ubuntu: apt install clang lld wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32 libc++abi-dev-wasm32`

// compiler is the start of the command lines that compile C, and C++, to WASI.
type compiler struct{ c, cpp []string }

// clang goes first because zig spends a minute or more on its own libraries when it is first used.
var compilers = []compiler{
	{[]string{"clang", "--target=wasm32-wasi"}, []string{"clang++", "--target=wasm32-wasi"}},
	{[]string{"zig", "cc", "-target", "wasm32-wasi"}, []string{"zig", "c++", "-target", "wasm32-wasi"}},
}

var compileFlags = []string{
	// Courses compile without optimising, and their programs come to depend on it: an optimiser
	// may remove whatever follows a read past an array's end, or of a variable that was never set.
	"-O0", "-g0", "-w", "-fwrapv",
	// A stack protector asks for random bytes, which would make every game look random.
	"-fno-stack-protector", "-fno-sanitize=undefined",
	// zig turns assertions off unless told.
	"-UNDEBUG",
	"-D_WASI_EMULATED_PROCESS_CLOCKS", "-D_WASI_EMULATED_SIGNAL", "-D_WASI_EMULATED_GETPID",
}

// cFlags accept what gcc and older versions of clang do.
var cFlags = []string{
	"-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int", "-Wno-error=int-conversion",
	"-Wno-error=incompatible-function-pointer-types", "-Wno-error=return-type",
}

var cppFlags = []string{"-std=gnu++20", "-fno-exceptions"}

var linkFlags = []string{
	"-O2", "-s",
	// The default stack is 64 KiB, and overflows into the program's data. Placed first, it overflows into a trap.
	"-Wl,--stack-first", "-Wl,-z,stack-size=1048576",
	"-lwasi-emulated-process-clocks", "-lwasi-emulated-signal", "-lwasi-emulated-getpid",
}

// IsCPP reports whether a file's name is that of a C++ source.
func IsCPP(name string) bool {
	return slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++", ".C"}, filepath.Ext(name))
}

// IsSource reports whether a file's name is that of a C or C++ source, and not of a header.
func IsSource(name string) bool { return filepath.Ext(name) == ".c" || IsCPP(name) }

// Build compiles sources, which are named from dir, with the first compiler that works. It writes nothing in dir.
func Build(ctx context.Context, dir string, sources []string) ([]byte, error) {
	sources, err := checkSources(dir, sources)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "gridroom-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var failure error
	var unfit []string
	for _, c := range compilers {
		if _, err := exec.LookPath(c.c[0]); err != nil {
			continue
		}
		wasm, err := c.build(ctx, dir, sources, scratch)
		if err == nil || ctx.Err() != nil {
			return wasm, ctx.Err()
		}
		// Most copies of clang lack the libraries for WASI, which is no fault of the program's.
		if c.works(ctx, slices.ContainsFunc(sources, IsCPP), scratch) {
			failure = explain(err)
			break
		}
		unfit = append(unfit, fmt.Sprintf("%s is here, but cannot build even an empty program for WASI.\n", c.c[0]))
	}
	if failure != nil {
		return nil, failure
	}
	return nil, fmt.Errorf("%w.\n%s%s", ErrNoCompiler, strings.Join(unfit, ""), howToGetOne)
}

// checkSources returns the files to compile. Headers may be listed, and are left to #include.
func checkSources(dir string, listed []string) (sources []string, err error) {
	for _, source := range listed {
		if _, err := os.Stat(filepath.Join(dir, source)); err != nil {
			return nil, fmt.Errorf("sources names %s, which is not in %s", source, dir)
		}
		switch {
		case IsSource(source):
			sources = append(sources, source)
		case !slices.Contains([]string{".h", ".hpp", ".hh"}, filepath.Ext(source)):
			return nil, fmt.Errorf("%s is not C or C++: leave sources out, and build game.wasm for WASI with the language's own compiler", source)
		}
	}
	if len(sources) == 0 {
		return nil, errors.New("sources names no C or C++ file")
	}
	return sources, nil
}

// build compiles each file by itself, so that a program may mix C and C++.
func (c compiler) build(ctx context.Context, dir string, sources []string, scratch string) ([]byte, error) {
	supportFile := filepath.Join(scratch, "support.c")
	if err := os.WriteFile(supportFile, support, 0o600); err != nil {
		return nil, err
	}
	linker := c.c
	var objects []string
	for i, source := range append(slices.Clone(sources), supportFile) {
		command := slices.Concat(c.c, cFlags)
		if IsCPP(source) {
			command, linker = slices.Concat(c.cpp, cppFlags), c.cpp
		}
		if strings.HasPrefix(source, "-") {
			source = "./" + source
		}
		object := filepath.Join(scratch, fmt.Sprintf("%d.o", i))
		if err := run(ctx, dir, slices.Concat(command, compileFlags, []string{"-c", source, "-o", object})); err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	module := filepath.Join(scratch, "game.wasm")
	if err := run(ctx, dir, slices.Concat(linker, objects, linkFlags, []string{"-o", module})); err != nil {
		return nil, err
	}
	return os.ReadFile(module)
}

// works reports whether the compiler can build a program that is surely right.
func (c compiler) works(ctx context.Context, cpp bool, scratch string) bool {
	name, text := "probe.c", "int main(void) { return 0; }\n"
	if cpp {
		name, text = "probe.cpp", "#include <string>\nint main() { return std::to_string(0).size(); }\n"
	}
	if os.WriteFile(filepath.Join(scratch, name), []byte(text), 0o600) != nil {
		return false
	}
	_, err := c.build(ctx, scratch, []string{name}, scratch)
	return err == nil
}

// run's error holds what the compiler printed.
func run(ctx context.Context, dir string, command []string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = dir
	if printed, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s could not build the program (%w):\n%s", command[0], err, strings.TrimSpace(string(printed)))
	}
	return nil
}
