package sandbox

import (
	"container/list"
	"crypto/sha256"
	"slices"
	"strings"
)

// The shelf's programs may together be charged shelfBytes. Each is charged for its memory,
// less a stack that is seldom touched, and for what wazero keeps beside it.
const (
	shelfBytes    = 192 << 20
	stackBytes    = 1 << 20
	overheadBytes = 64 << 10
)

// place is where a program stands. Two that stand in the same place are alike in every way.
type place struct {
	module [sha256.Size]byte
	seed   int64
	input  string
}

// paused is a program in some worker that has read all of its input so far.
type paused struct {
	place
	id      uint64
	started bool
	worker  *worker
	memory  int
	// lastStep has what it printed after its last line, unless that was not wanted.
	lastStep []string
	inOrder  *list.Element
}

func (p *paused) cost() int {
	return max(p.memory-stackBytes, 0) + overheadBytes + len(strings.Join(p.lastStep, ""))
}

// shelf holds the paused programs that nobody is playing. It is guarded by the pool's lock.
type shelf struct {
	at map[place][]*paused
	// order has the one that has waited longest first.
	order list.List
	cost  int
}

// find returns the program that is furthest along a run and has not passed the steps that are wanted, if there is one.
func (s *shelf) find(run Run) *paused {
	input := run.Input
	for lines := strings.Count(input, "\n"); lines >= 0; lines-- {
		if alike := s.at[place{run.Module.hash, run.Seed, input}]; len(alike) > 0 && lines < run.From {
			return alike[len(alike)-1]
		}
		input = input[:strings.LastIndexByte(strings.TrimSuffix(input, "\n"), '\n')+1]
	}
	return nil
}

// recall answers a run that wants only its last step, if a program has just taken that step. So a run that
// outlasted its caller's patience is not wasted: the caller asks again, and has the answer at once.
func (s *shelf) recall(run Run) (Result, bool) {
	if run.EndInput || run.From != strings.Count(run.Input, "\n") {
		return Result{}, false
	}
	for _, program := range s.at[place{run.Module.hash, run.Seed, run.Input}] {
		if len(program.lastStep) > 0 {
			return Result{Steps: slices.Clone(program.lastStep), Lines: run.From}, true
		}
	}
	return Result{}, false
}

// put shelves a program, and gives up the oldest that no longer fit.
func (s *shelf) put(program *paused) {
	s.at[program.place] = append(s.at[program.place], program)
	program.inOrder = s.order.PushBack(program)
	s.cost += program.cost()
	for s.cost > shelfBytes {
		oldest := s.order.Front().Value.(*paused)
		s.remove(oldest)
		oldest.worker.forget = append(oldest.worker.forget, oldest.id)
	}
}

func (s *shelf) remove(program *paused) {
	s.at[program.place] = slices.DeleteFunc(s.at[program.place], func(other *paused) bool { return other == program })
	if len(s.at[program.place]) == 0 {
		delete(s.at, program.place)
	}
	s.order.Remove(program.inOrder)
	s.cost -= program.cost()
}

// clear removes the programs of a worker that is gone.
func (s *shelf) clear(gone *worker) {
	for next := s.order.Front(); next != nil; {
		program := next.Value.(*paused)
		next = next.Next()
		if program.worker == gone {
			s.remove(program)
		}
	}
}
