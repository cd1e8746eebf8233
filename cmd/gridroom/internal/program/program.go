// Package program runs someone's program, within limits of time, output and
// memory, and ends every process that it starts. It is no sandbox: the program
// can do whatever its user can.
package program

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Program is a command line whose program exists.
type Program struct {
	// Args is the command line as it was given.
	Args []string
	// Dir is the folder that it runs in, or empty for ours.
	Dir string
	// Env is its whole environment, or nil for ours.
	Env []string
	// User is the number of the user that it runs as, or 0 for ours. Only root can set it.
	User int

	path string
}

// compilers and interpreters say what to do with a source file, by its extension.
var (
	compilers    = map[string]string{".c": "gcc", ".cpp": "g++", ".cc": "g++", ".cxx": "g++", ".c++": "g++", ".rs": "rustc"}
	interpreters = map[string]string{
		".py": "python3", ".js": "node", ".rb": "ruby", ".sh": "sh", ".java": "java", ".jar": "java -jar", ".go": "go run",
	}
)

// Find looks a command line's program up. Its error says what to do instead.
func Find(args []string) (Program, error) { return FindIn("", args) }

// FindIn is Find for a command that is to run in a folder.
func FindIn(dir string, args []string) (Program, error) {
	if len(args) == 0 {
		return Program{}, errors.New("name the program after --, such as -- ./frogger")
	}
	name := args[0]
	local := name
	if dir != "" && !filepath.IsAbs(name) {
		local = filepath.Join(dir, name)
	}
	sought := local
	if filepath.Base(name) == name {
		sought = name
	}
	path, lookErr := exec.LookPath(sought)
	if lookErr != nil {
		path = local
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && strings.Contains(name, " "):
		return Program{}, fmt.Errorf("there is no program %q; write a program and its arguments without quotes around them", name)
	case errors.Is(err, fs.ErrNotExist):
		return Program{}, fmt.Errorf("there is no program %s; check the name and the folder, and that it has been compiled", name)
	case err != nil:
		return Program{}, fmt.Errorf("cannot run %s: %w", name, err)
	case info.IsDir():
		return Program{}, fmt.Errorf("%s is a folder; name the program inside it", name)
	}
	if lookErr != nil || !namesInterpreter(path) {
		if err := sourceError(name); err != nil {
			return Program{}, err
		}
	}
	switch {
	case lookErr == nil:
		return Program{Args: args, Dir: dir, path: path}, nil
	case filepath.Base(name) == name:
		// A beginner who leaves out the "./" means the file that is here.
		return FindIn(dir, append([]string{"." + string(filepath.Separator) + name}, args[1:]...))
	case runtime.GOOS == "windows":
		return Program{}, fmt.Errorf("%s is not a program", name)
	}
	return Program{}, fmt.Errorf("%s is not marked as a program; if it is one, run: chmod +x %s", name, Quote(name))
}

func namesInterpreter(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	return bytes.Equal(start, []byte("#!"))
}

func sourceError(name string) error {
	extension := strings.ToLower(filepath.Ext(name))
	if compiler, ok := compilers[extension]; ok {
		built := Quote("./" + strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
		return fmt.Errorf("%s is source code. Compile it first:\n\n    %s %s -o %s\n\nand then put %[4]s after the --, or give --build",
			name, compiler, Quote(name), built)
	}
	if interpreter, ok := interpreters[extension]; ok {
		return fmt.Errorf("%s is source code. Put what runs it first: -- %s %s", name, interpreter, Quote(name))
	}
	return nil
}

// String is the command line as it would be typed.
func (p Program) String() string {
	words := make([]string, len(p.Args))
	for i, arg := range p.Args {
		words[i] = Quote(arg)
	}
	return strings.Join(words, " ")
}

// WithEnv is the program with some more variables in its environment.
func (p Program) WithEnv(variables ...string) Program {
	if len(variables) > 0 {
		command := exec.Cmd{Env: p.Env}
		p.Env = append(command.Environ(), variables...)
	}
	return p
}
