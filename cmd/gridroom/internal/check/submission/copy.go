package submission

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"gridroom/cmd/gridroom/internal/program"
)

// copied is a submission in a folder of its own.
type copied struct {
	// root holds the folder of its files, and its user's home.
	root string
	// user is 0 if it runs as we do.
	user int
	// source and program are what the placeholders stand for, from dir. Neither has
	// a character that means anything to a shell.
	source, program string
	// originals are the files that were copied.
	originals []string
}

func (c *copied) dir() string  { return filepath.Join(c.root, "submission") }
func (c *copied) home() string { return filepath.Join(c.root, "home") }

// Stage copies the submission, if its recipe needs that. A whole class is staged before
// any of it runs, so that what is marked is what was there at the start. Any
// error is kept for Program to return. The caller must call Remove.
func (s *Submission) Stage() {
	if s.recipe.Build == "" && !s.recipe.Isolate {
		return
	}
	if s.err = s.stage(); s.err != nil {
		s.err = fmt.Errorf("it could not be copied: %w", s.err)
	}
}

func (s *Submission) stage() error {
	from, files, err := s.contents()
	if err != nil {
		return err
	}
	c := &copied{}
	if s.recipe.Isolate {
		c.root, c.user, err = claimUser()
	} else {
		c.root, err = os.MkdirTemp("", "gridroom-check-")
	}
	if err != nil {
		return err
	}
	s.copy = c
	if err := errors.Join(os.Mkdir(c.dir(), 0o700), os.Mkdir(c.home(), 0o700)); err != nil {
		return err
	}
	main := ""
	if s.Path != "" && from != s.Path {
		main = filepath.Base(s.Path)
	}
	c.chooseNames(main)
	for _, name := range files {
		to := name
		if name == main {
			to = c.source
		}
		// A program that was handed in ready built must not pass for the result of the build.
		if s.recipe.Build != "" && to == filepath.Clean(c.program) {
			continue
		}
		original := filepath.Join(from, name)
		if err := copyFile(original, filepath.Join(c.dir(), to)); err != nil {
			return err
		}
		c.originals = append(c.originals, original)
	}
	return c.handOver()
}

var unsafeInCommand = regexp.MustCompile(`[^\pL\pN_.+-]`)

// chooseNames names the source and the program after the main file, or "" for a folder.
func (c *copied) chooseNames(main string) {
	here := "." + string(filepath.Separator)
	name := unsafeInCommand.ReplaceAllString(main, "_")
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	c.source = here + name
	if main == "" {
		c.source = "."
	}
	if stem == "" || stem == name {
		stem = "program"
	}
	c.program = here + stem
	if runtime.GOOS == "windows" {
		c.program += ".exe"
	}
}

func (c *copied) fill(text string) string {
	return strings.NewReplacer(sourceWord, c.source, programWord, c.program).Replace(text)
}

func (c *copied) fillAll(words []string) []string {
	filled := make([]string, len(words))
	for i, word := range words {
		filled[i] = c.fill(word)
	}
	return filled
}

func copyFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600|info.Mode()&0o100)
	if err != nil {
		return err
	}
	return errors.Join(readInto(file, from), file.Close())
}

// handOver gives the copy to its user. Nothing has run in it yet, so it has no links.
func (c *copied) handOver() error {
	if c.user == 0 {
		return nil
	}
	return filepath.WalkDir(c.root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil {
			err = os.Lchown(path, c.user, c.user)
		}
		if err != nil {
			return fmt.Errorf("%w; %s", err, optOut)
		}
		return nil
	})
}

// Remove ends whatever the submission has left running, and deletes its copy.
func (s *Submission) Remove() {
	if s.copy == nil {
		return
	}
	if s.copy.user != 0 {
		program.EndStrays(s.copy.user)
	}
	_ = os.RemoveAll(s.copy.root) // What is left is only a temporary folder.
}
