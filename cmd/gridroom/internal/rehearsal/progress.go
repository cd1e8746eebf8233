package rehearsal

import (
	"fmt"
	"io"
	"strings"
	"sync"
)

const barWidth = 30

// bar shows one step's progress. It is safe for concurrent use.
type bar struct {
	out     io.Writer
	animate bool
	label   string
	total   int

	mu   sync.Mutex
	done int
}

func (p Plan) startBar(label string, total int) *bar {
	b := &bar{out: p.Progress, animate: p.Animate, label: label, total: total}
	if b.animate {
		b.draw()
	}
	return b
}

// advance redraws a hundred times at most, so that a slow terminal delays no viewer.
func (b *bar) advance() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done++
	if b.animate && b.done%(b.total/100+1) == 0 {
		b.draw()
	}
}

// finish comes after the last advance.
func (b *bar) finish() {
	b.draw()
	fmt.Fprintln(b.out)
}

func (b *bar) draw() {
	if !b.animate {
		fmt.Fprintf(b.out, "  %-9s %d of %d", b.label, b.done, b.total)
		return
	}
	filled := barWidth * b.done / max(b.total, 1)
	fmt.Fprintf(b.out, "\r  %-9s [%-*s] %d of %d", b.label, barWidth, strings.Repeat("#", filled), b.done, b.total)
}
