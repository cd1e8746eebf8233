package main

import (
	"context"
	"errors"
	"os"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sync/errgroup"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/report"
	"gridroom/cmd/gridroom/internal/check/submission"
	"gridroom/cmd/gridroom/internal/program"
)

var errInterrupted = errors.New("the check was interrupted")

// ownMemory is what a check keeps of a container's memory for itself.
const ownMemory = 128 << 20

// checkAll builds and checks each submission. It shares the cores among one program's
// games, or else among the programs. It calls finish, which ends whatever they have left running.
func (c checkCommand) checkAll(ctx context.Context, finish func(), checker *check.Checker) ([]report.Entry, error) {
	all := c.submissions()
	for _, s := range all {
		s.Stage()
	}
	reopen := func() {}
	if c.isolates() {
		reopen = submission.Guard(all, c.referencePaths(), c.resultPaths()...)
	}
	// Nothing may be left running when the files are opened again.
	defer reopen()
	defer finish()

	progress := report.NewProgress(os.Stderr, isScreen(os.Stderr), len(all))
	defer progress.Clear()
	slots, memory := capacity()
	atOnce := min(slots, len(all))
	share := check.Share{Workers: slots / atOnce, Memory: memory / atOnce}
	if len(all) == 1 {
		share.Progress = progress.Game
	}
	entries := make([]report.Entry, len(all))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, s := range all {
		group.Go(func() error {
			defer progress.ProgramDone()
			defer s.Remove()
			result := checkOne(ctx, checker, s, share)
			entries[i] = report.Entry{Result: result, Path: s.Path, Program: s.Name(), Command: s.Command(), Hash: s.Hash}
			return nil
		})
	}
	_ = group.Wait() // Each entry has its own error.
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	return entries, nil
}

func checkOne(ctx context.Context, checker *check.Checker, s *submission.Submission, share check.Share) check.Result {
	if ctx.Err() != nil {
		return checker.Unrun(ctx.Err())
	}
	p, err := s.Program(ctx)
	if err != nil {
		return checker.Unrun(submission.Explain(err))
	}
	result := checker.Run(ctx, p, share)
	if result.Error != nil {
		return checker.Unrun(submission.Explain(result.Error))
	}
	return result
}

// capacity is how many programs can run at once, each with all the memory that it may
// take, and how much there is for them all. That is 0 outside a container.
func capacity() (slots, memory int) {
	slots = runtime.GOMAXPROCS(0)
	limit, err := memlimit.FromCgroup()
	if err != nil {
		return slots, 0
	}
	memory = max(int(limit)-ownMemory, int(limit)/2)
	return max(1, min(slots, memory/program.MaxMemory)), memory
}

// resultPaths are the files and folders that the results will go to.
func (c checkCommand) resultPaths() []string {
	// Linux tells which file the shell has sent our output to.
	output, _ := os.Readlink("/proc/self/fd/1")
	var paths []string
	for _, path := range []string{output, c.HTML, c.Reports} {
		if path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
