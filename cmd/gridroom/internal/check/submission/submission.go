// Package submission turns what a student handed in into a program that can be run.
// It finds the files, copies them to a folder of their own and builds them there. For
// root it also gives each submission a user of its own, and closes the originals and
// the results to those users.
package submission

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/program"
)

// The placeholders of a recipe's commands.
const (
	sourceWord  = "{source}"
	programWord = "{program}"
)

// Recipe says how every submission is built and run.
type Recipe struct {
	// Build is a line for the shell, or empty if there is nothing to build.
	Build string
	// With is the command that runs a submission, or empty if it runs by itself.
	With string
	// Isolate builds and runs each submission as a user of its own. It takes root.
	Isolate bool
}

// Submission is one student's work.
type Submission struct {
	// Path is its file or folder, as it was named. It is empty for a command that names none, such as "java Maze".
	Path string
	// Hash is the SHA-256 of Path when the check began, or empty if that cannot be read.
	Hash string

	recipe Recipe
	// words are the command that runs it, with placeholders.
	words []string
	// named is set if Path came from a list of students' files, and not from a command of the user's own.
	named bool
	// others are the paths of the rest of the class.
	others []string
	// copy is nil until Stage has made one, and err is why that failed.
	copy *copied
	err  error
}

// New makes a submission of one file or folder.
func New(path string, recipe Recipe) *Submission {
	return &Submission{Path: path, Hash: hashOf(path), recipe: recipe, words: recipe.words(), named: true}
}

// Each makes a submission of every file or folder. It expands patterns, which
// Windows's shells leave to the program.
func Each(patterns []string, recipe Recipe) []*Submission {
	var paths []string
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		if exists(pattern) || matches == nil {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	all := make([]*Submission, len(paths))
	for i, path := range paths {
		all[i] = New(path, recipe)
		all[i].others = slices.Concat(paths[:i], paths[i+1:])
	}
	return all
}

// words is the command that runs a submission.
func (r Recipe) words() []string {
	words := program.Command(r.With)
	switch {
	case strings.Contains(r.With, sourceWord) || strings.Contains(r.With, programWord):
		return words
	case r.Build == "":
		return append(words, sourceWord)
	case strings.Contains(r.Build, programWord) || r.With == "":
		return append(words, programWord)
	}
	return words // The build made files with names of their own, as javac does.
}

// FromCommand makes a submission of a whole command line.
func FromCommand(words []string, isolate bool) *Submission {
	s := &Submission{recipe: Recipe{Isolate: isolate}, words: slices.Clone(words)}
	if i := studentsWord(words); i >= 0 {
		s.Path, s.Hash = words[i], hashOf(words[i])
		s.words[i] = sourceWord
	} else if class := words[len(words)-1] + ".class"; exists(class) {
		s.Hash = hashOf(class)
	} else if path, err := exec.LookPath(words[0]); err == nil {
		s.Hash = hashOf(path)
	}
	return s
}

// FileOf is the file or folder that a command runs, or empty if that is one of the computer's.
func FileOf(words []string) string {
	if words == nil || studentsWord(words) < 0 {
		return ""
	}
	return words[studentsWord(words)]
}

// scripts are the kinds of file that an interpreter is given.
var scripts = []string{".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".php", ".lua", ".sh", ".go", ".java", ".jar", ".dll"}

func isScript(path string) bool { return slices.Contains(scripts, strings.ToLower(filepath.Ext(path))) }

// studentsWord is the index of the word that names the student's work, or -1. That is a
// script or a folder of classes if there is one, and otherwise the program itself,
// unless that is one of the computer's.
func studentsWord(words []string) int {
	for i, word := range words {
		info, err := os.Stat(word)
		if err == nil && (info.IsDir() && i > 0 || isScript(word)) {
			return i
		}
	}
	path, err := exec.LookPath(words[0])
	isInstalled := err == nil && slices.Contains(filepath.SplitList(os.Getenv("PATH")), filepath.Dir(path))
	if !isInstalled && exists(words[0]) {
		return 0
	}
	if i := slices.IndexFunc(words[1:], exists); i >= 0 {
		return i + 1
	}
	return -1
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Name is what to call the submission: its path if it must be built, and otherwise its command line.
func (s *Submission) Name() string {
	if s.recipe.Build != "" {
		return program.Quote(s.Path)
	}
	return s.Command()
}

// Command is what its author would type to run it.
func (s *Submission) Command() string {
	if s.recipe.Build != "" && s.copy != nil {
		return program.Program{Args: s.copy.fillAll(s.words)}.String()
	}
	return program.Program{Args: s.inPlace()}.String()
}

// inPlace is the command that runs the submission where it is.
func (s *Submission) inPlace() []string {
	words := make([]string, len(s.words))
	for i, word := range s.words {
		path := s.Path
		if i == 0 && filepath.Base(path) == path {
			path = "." + string(filepath.Separator) + path
		}
		words[i] = strings.ReplaceAll(word, sourceWord, path)
	}
	return words
}
