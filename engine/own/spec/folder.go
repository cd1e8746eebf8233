package spec

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gridroom/engine/plaintext"
)

// The files of a game's folder, beside its sources.
const (
	DescriptionFile = "game.toml"
	ProgramFile     = "game.wasm"
	LevelsDir       = "levels"
	ExamplesDir     = "examples"
)

var gameName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,31}$`)

// NameOf returns the name of the game in dir, which is the folder's own.
func NameOf(dir string) (string, error) {
	whole, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	name := filepath.Base(whole)
	if !gameName.MatchString(name) {
		return "", fmt.Errorf("%s: a game has its folder's name, which goes into links and lessons: "+
			"rename it with up to 32 small letters, digits, - and _", dir)
	}
	return name, nil
}

// Load reads game.toml, levels/*.in and examples/*.in. It needs no game.wasm.
// The error lists each mistake with its file and line.
func Load(dir string) (*Game, error) {
	name, err := NameOf(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, DescriptionFile)
	text, err := readSmall(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s: \"gridroom game init\" drafts one", dir, DescriptionFile)
	}
	if err != nil {
		return nil, err
	}
	g := &Game{Name: name, Dir: dir}
	if err := g.describe(path, plaintext.Document(text)); err != nil {
		return nil, err
	}
	if g.Levels, err = ReadInputs(filepath.Join(dir, LevelsDir)); err != nil {
		return nil, err
	}
	if g.Examples, err = ReadInputs(filepath.Join(dir, ExamplesDir)); err != nil {
		return nil, err
	}
	if err := g.checkLevels(); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Game) checkLevels() error {
	dir := filepath.Join(g.Dir, LevelsDir)
	if len(g.Levels) == 0 {
		return fmt.Errorf("%s has no level: save what is typed before the first command of play, even if that is nothing, as %s",
			g.Dir, filepath.Join(dir, "first.in"))
	}
	if g.SetupEnds == "" {
		return nil
	}
	var mistakes []error
	for _, level := range g.Levels {
		if !slices.ContainsFunc(strings.Split(level.Text, "\n"), func(line string) bool { return tidy(line) == g.SetupEnds }) {
			mistakes = append(mistakes, fmt.Errorf("%s: no line is %q, which setup_ends says that a level has",
				filepath.Join(dir, level.Name+".in"), g.SetupEnds))
		}
	}
	return errors.Join(mistakes...)
}

// ReadInputs reads the .in files of a folder, which need not exist, in the order of their names.
func ReadInputs(dir string) ([]Input, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var inputs []Input
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		// macOS leaves a hidden ._NAME beside each file that it copies to another system.
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if strings.HasSuffix(entry.Name(), ".in.txt") {
			return nil, fmt.Errorf("%s: an editor seems to have added .txt; rename it so that it ends in .in", path)
		}
		name, ok := strings.CutSuffix(entry.Name(), ".in")
		if !ok {
			continue
		}
		if len(inputs) == MaxFiles {
			return nil, fmt.Errorf("%s has more than %d .in files", dir, MaxFiles)
		}
		text, err := readSmall(path)
		if err != nil {
			return nil, err
		}
		text = Clean(text)
		if len(text) > MaxInputBytes || strings.Count(text, "\n") > MaxInputLines {
			return nil, fmt.Errorf("%s: a game's input is at most %d lines and %d KiB", path, MaxInputLines, MaxInputBytes>>10)
		}
		inputs = append(inputs, Input{name, text})
	}
	slices.SortFunc(inputs, func(a, b Input) int { return strings.Compare(a.Name, b.Name) })
	return inputs, nil
}

// readSmall refuses a file that is too large before it reads it. It leaves room for UTF-16 and CRLF.
func readSmall(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if info.Size() > 4*MaxInputBytes {
		return "", fmt.Errorf("%s is larger than %d KiB", path, MaxInputBytes>>10)
	}
	raw, err := os.ReadFile(path)
	return string(raw), err
}

// Clean turns console input as people save it (a byte-order mark, UTF-16, CRLF, no last
// line end) into lines that each end in \n.
func Clean(input string) string {
	text := plaintext.Document(input)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}
