package submission

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/engine/plaintext"
)

// buildJob bounds a build. Its time, like a run's, leaves out any wait for a core.
var buildJob = program.Job{Time: program.Spent{CPU: time.Minute, Idle: time.Minute}, Output: 1 << 20, Memory: 4 * program.MaxMemory}

var errBuild = errors.New("it did not compile")

// The statuses with which a shell says that it could not run a command at all.
const (
	notPermitted = 126
	notFound     = 127
)

// Program builds the submission, if it needs that, and returns what runs it.
func (s *Submission) Program(ctx context.Context) (program.Program, error) {
	switch {
	case s.err != nil:
		return program.Program{}, s.err
	case s.copy == nil:
		return program.Find(s.inPlace())
	}
	if s.recipe.Build != "" {
		if err := s.build(ctx); err != nil {
			return program.Program{}, err
		}
	}
	words := s.copy.fillAll(s.words)
	if words[0] == s.copy.program && !exists(filepath.Join(s.copy.dir(), words[0])) {
		return program.Program{}, fmt.Errorf("%w: the build made no %s", errBuild, programWord)
	}
	for i, word := range words {
		words[i] = s.copy.reach(word)
	}
	return s.copy.find(words)
}

var plainWord = regexp.MustCompile(`\S+`)

func (s *Submission) build(ctx context.Context) error {
	line := plainWord.ReplaceAllStringFunc(s.recipe.Build, func(word string) string {
		if whole := s.copy.reach(word); whole != word {
			return program.Quote(whole)
		}
		return s.copy.fill(word)
	})
	shell, err := s.copy.find(program.Shell(line))
	if err != nil {
		return err
	}
	run, err := shell.Run(ctx, buildJob)
	said := excerpt(run.Errors + run.Output)
	switch {
	case err != nil:
		return err
	case run.Ending != program.Exited:
		return fmt.Errorf("%w: the build did not finish\n%s", errBuild, said)
	case run.Status == notPermitted && s.copy.user != 0 || run.Status == notFound && s.copy.hides(line):
		return fmt.Errorf("something that the build needs is %w: %s", program.ErrOutOfReach, said)
	case run.Status == notPermitted || run.Status == notFound:
		return fmt.Errorf("the build command could not be run: %s", said)
	case run.Status != 0:
		return fmt.Errorf("%w:\n%s", errBuild, strings.TrimSpace(said+"\n"+run.Fault))
	}
	return nil
}

// hides reports whether a command that the submission's user could not find is one that we can.
func (c *copied) hides(line string) bool {
	_, err := program.Find(program.Words(line))
	return c.user != 0 && err == nil
}

// reach makes a word that names one of the teacher's files, such as ./build.sh, still
// name it from the submission's folder.
func (c *copied) reach(word string) string {
	isPath := strings.ContainsAny(word, `./\`) && !filepath.IsAbs(word)
	if !isPath || !exists(word) || exists(filepath.Join(c.dir(), word)) {
		return word
	}
	return absolute(word)
}

func (c *copied) find(words []string) (program.Program, error) {
	p, err := program.FindIn(c.dir(), words)
	if c.user != 0 {
		p.User, p.Env = c.user, environment(c.home())
	}
	return p, err
}

// excerpt is the start of what a compiler said, since its first error is the one that counts.
func excerpt(said string) string {
	const maxLines, maxRunes = 40, 4000
	text := strings.TrimSpace(transcript.Clean(plaintext.Decode(said)))
	if lines := strings.Split(text, "\n"); len(lines) > maxLines {
		// Warnings must not crowd the first error out.
		first := 0
		for i, line := range lines {
			if strings.Contains(line, "error") {
				first = max(0, i-2)
				break
			}
		}
		text = strings.Join(lines[first:min(first+maxLines, len(lines))], "\n") + "\n..."
	}
	if runes := []rune(text); len(runes) > maxRunes {
		text = string(runes[:maxRunes]) + "..."
	}
	return text
}

const optOut = "as root, each submission is built and run as a user of its own, and --no-isolate runs it as you instead"

// Explain adds the way out to an error that comes of isolating a submission.
func Explain(err error) error {
	if !errors.Is(err, program.ErrOutOfReach) {
		return err
	}
	return fmt.Errorf("%w. Install it where every user can run it; %s", err, optOut)
}
