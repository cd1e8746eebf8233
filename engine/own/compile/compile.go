// Package compile turns a lecturer's unchanged C or C++ into a WASI module, with zig or clang.
package compile

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// support has a file that is linked into every program, and headers that programs expect.
//
//go:embed support
var support embed.FS

// ErrNoCompiler is wrapped by the error of Build when nothing here compiles to WASI.
var ErrNoCompiler = errors.New("no compiler for WASI was found")

const howToGetOne = `Get either of these, and build again:
  zig, one download for Windows, macOS or Linux: https://ziglang.org/download/ (put it on PATH),
    or brew install zig, winget install zig.zig, or conda install -c conda-forge zig
  clang, on Debian or Ubuntu: apt install clang lld wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32`

// compiler has the start of the command lines that compile C, and C++, to WASI, and its own flags for linking.
type compiler struct{ c, cpp, link []string }

// clang goes first because zig spends a minute or more on its own libraries when it is first used.
var compilers = []compiler{
	{
		// gcc lets a function be called undeclared. That is safe only with clang, whose linker reports a call that does not fit.
		c:   []string{"clang", "--target=wasm32-wasi", "-Wno-error=implicit-function-declaration"},
		cpp: []string{"clang++", "--target=wasm32-wasi"},
		// A stack that is below the program's data overflows into a trap. zig puts it there unasked, and refuses the flag.
		link: []string{"-Wl,--stack-first"},
	},
	{c: []string{"zig", "cc", "-target", "wasm32-wasi"}, cpp: []string{"zig", "c++", "-target", "wasm32-wasi"}},
}

var compileFlags = []string{
	// Courses compile without optimising, and their programs come to depend on it: an optimiser
	// may remove whatever follows a read past an array's end, or of a variable that was never set.
	"-O0", "-g0", "-w", "-fwrapv",
	// A stack protector asks for random bytes, which would make every game look random.
	"-fno-stack-protector", "-fno-sanitize=undefined",
	// zig turns assertions off unless told.
	"-UNDEBUG",
	// These, with their libraries, supply clock, signal and getpid.
	"-D_WASI_EMULATED_PROCESS_CLOCKS", "-D_WASI_EMULATED_SIGNAL", "-D_WASI_EMULATED_GETPID",
}

// cFlags accept what gcc and older versions of clang do.
var cFlags = []string{
	"-Wno-error=implicit-int", "-Wno-error=int-conversion",
	"-Wno-error=incompatible-function-pointer-types", "-Wno-error=return-type",
}

var cppFlags = []string{"-std=gnu++20", "-fno-exceptions"}

var linkFlags = []string{
	"-O2", "-s",
	"-lwasi-emulated-process-clocks", "-lwasi-emulated-signal", "-lwasi-emulated-getpid",
}

// The linker's stack of 64 KiB is too small for a history of boards. A program gets more than
// minStack only if it needs it, because the sandbox keeps fewer such programs paused.
const (
	minStack     = 1 << 20
	maxStack     = 16 << 20
	libraryStack = 128 << 10
)

// frameSize finds each function's bytes of stack in the compiler's report on a file.
var frameSize = regexp.MustCompile(`\t(\d+)\t`)

func framesIn(report string) (bytes int) {
	text, _ := os.ReadFile(report) // There is none for a file with no function.
	for _, found := range frameSize.FindAllSubmatch(text, -1) {
		size, _ := strconv.Atoi(string(found[1]))
		bytes += size
	}
	return bytes
}

// WebAssembly checks the type of each call, so a main that returns nothing would crash at
// once. The macro spends the "void" on another declaration, and begins main again.
var voidMain = regexp.MustCompile(`(?m)^\s*void\s+main\s*\(`)

const mendVoidMain = "-Dmain(...)=gridroom_unused(void); int main(__VA_ARGS__)"

func isCPP(name string) bool {
	return slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++", ".C"}, filepath.Ext(name))
}

// IsSource reports whether a file's name is that of a C or C++ source, and not of a header.
func IsSource(name string) bool { return filepath.Ext(name) == ".c" || isCPP(name) }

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
	if err := os.CopyFS(scratch, support); err != nil {
		return nil, err
	}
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
		if c.works(ctx, slices.ContainsFunc(sources, isCPP), scratch) {
			return nil, explain(err)
		}
		unfit = append(unfit, fmt.Sprintf("%s is here, but cannot build even an empty program for WASI.\n", c.c[0]))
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
			return nil, fmt.Errorf("%s is not C or C++: leave sources out, and use its own compiler to make game.wasm", source)
		}
	}
	if len(sources) == 0 {
		return nil, errors.New("sources names no C or C++ file")
	}
	return sources, nil
}

// build compiles each file by itself, so that a program may mix C and C++.
func (c compiler) build(ctx context.Context, dir string, sources []string, scratch string) ([]byte, error) {
	supportDir := filepath.Join(scratch, "support")
	linker := c.c
	var objects []string
	stack := libraryStack
	for i, source := range append(slices.Clone(sources), filepath.Join(supportDir, "support.c")) {
		command := slices.Concat(c.c, cFlags)
		if isCPP(source) {
			command, linker = slices.Concat(c.cpp, cppFlags), c.cpp
		}
		if text, _ := os.ReadFile(filepath.Join(dir, source)); voidMain.Match(text) {
			command = append(command, mendVoidMain)
		}
		if strings.HasPrefix(source, "-") {
			source = "./" + source
		}
		object := filepath.Join(scratch, fmt.Sprintf("%d.o", i))
		command = append(command, "-Xclang", "-stack-usage-file", "-Xclang", object+".su")
		if err := run(ctx, dir, slices.Concat(command, compileFlags, []string{"-I", supportDir, "-c", source, "-o", object})); err != nil {
			return nil, err
		}
		objects = append(objects, object)
		stack += framesIn(object + ".su")
	}
	module := filepath.Join(scratch, "game.wasm")
	stackFlag := fmt.Sprint("-Wl,-z,stack-size=", min(max(stack, minStack), maxStack)&^15)
	if err := run(ctx, dir, slices.Concat(linker, objects, c.link, linkFlags, []string{stackFlag, "-o", module})); err != nil {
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
	printed, err := cmd.CombinedOutput()
	// The linker only warns of this, and makes the call a crash.
	if err == nil && strings.Contains(string(printed), "signature mismatch") {
		err = errors.New("a call does not fit its function")
	}
	if err != nil {
		return fmt.Errorf("%s could not build the program (%w):\n%s", command[0], err, strings.TrimSpace(string(printed)))
	}
	return nil
}
