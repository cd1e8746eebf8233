// Command firstrelease builds the program of gridroom's first release from git's
// history, for the tests and benchmarks that hold later builds against it. Run it
// in the repository's root, with the file to write as its argument.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const commit = "8a0490d"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./cmd/internal/firstrelease PROGRAM")
	}
	if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(program string) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	packed, err := exec.Command("git", "archive", "--format=zip", "-0", commit).Output()
	if err != nil {
		return fmt.Errorf("no history: commit %s cannot be read here (%w)", commit, err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	source, err := os.MkdirTemp("", "gridroom-first-release-")
	if err != nil {
		return err
	}
	// With -trimpath the build cache serves, whatever the folder's name.
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./cmd/gridroom")
	compile.Dir, compile.Env, compile.Stderr = source, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err = os.CopyFS(source, files); err == nil {
		err = compile.Run()
	}
	return errors.Join(err, os.RemoveAll(source))
}
