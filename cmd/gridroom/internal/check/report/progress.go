package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Progress keeps one line of a terminal up to date. It is safe for concurrent use.
type Progress struct {
	out      io.Writer
	often    rate.Sometimes
	programs int

	mu   sync.Mutex
	done int
}

// NewProgress is for the check of some programs. It shows nothing unless out is a screen.
func NewProgress(out io.Writer, screen bool, programs int) *Progress {
	if !screen {
		out = io.Discard
	}
	p := &Progress{out: out, often: rate.Sometimes{Interval: 80 * time.Millisecond}, programs: programs}
	if programs > 1 {
		p.draw("Programs", 0, programs, "")
	}
	return p
}

// Game suits check.Options.Progress.
func (p *Progress) Game(phase string, done, total, mistakes int) {
	p.often.Do(func() { p.draw(phase, done, total, fmt.Sprintf(", %d found", mistakes)) })
}

// ProgramDone counts a program that has been checked.
func (p *Progress) ProgramDone() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	if p.programs > 1 {
		p.draw("Programs", p.done, p.programs, "")
	}
}

// Clear takes the line away.
func (p *Progress) Clear() { fmt.Fprint(p.out, "\r\x1b[K") }

func (p *Progress) draw(phase string, done, total int, more string) {
	const width = 20
	filled := width * done / total
	bar := strings.Repeat("#", filled) + strings.Repeat(".", width-filled)
	fmt.Fprintf(p.out, "\r[%s] %s: %d of %d%s\x1b[K", bar, phase, done, total, more)
}
