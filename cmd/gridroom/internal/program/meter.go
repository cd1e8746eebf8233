package program

import (
	"sync"
	"time"
)

// sampleEvery is how often a running program is looked at.
const sampleEvery = 50 * time.Millisecond

// usage is one look at a process and its descendants.
type usage struct {
	cpu    time.Duration
	memory int
	// awake is set if any thread is running, or would be if a core were free.
	awake bool
	// newest is the id of the youngest process, which changes while a build goes on.
	newest int
}

// Spent is the time that a program has taken. It leaves out the time spent waiting
// for a core, so it is much the same on a busy computer as on an idle one.
type Spent struct {
	// CPU is the time that it computed.
	CPU time.Duration
	// Idle is the time that it slept, or waited for something. Only Linux tells us
	// that, so elsewhere it is all the time that the program ran.
	Idle time.Duration
}

// meter adds up the looks at a program. It is safe for concurrent use.
type meter struct {
	mu    sync.Mutex
	spent Spent
	// peak is the most memory that the program has held.
	peak int
	// progressAt is spent.CPU when the program last showed that it is getting
	// somewhere, by printing or by starting a process.
	progressAt time.Duration
	newest     int
}

func (m *meter) add(look usage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spent.CPU = max(m.spent.CPU, look.cpu)
	m.peak = max(m.peak, look.memory)
	if !look.awake {
		m.spent.Idle += sampleEvery
	}
	if look.newest != m.newest {
		m.newest = look.newest
		m.progressAt = m.spent.CPU
	}
}

func (m *meter) noteProgress() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.progressAt = m.spent.CPU
}

// exceeds reports whether the program has run out of time. Progress starts the
// count of CPU afresh, but only up to ten times the limit in all.
func (m *meter) exceeds(limit Spent) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.spent.Idle > limit.Idle || m.spent.CPU-m.progressAt > limit.CPU || m.spent.CPU > 10*limit.CPU
}

func (m *meter) total() (spent Spent, peakMemory int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.spent, m.peak
}

// watch meters the process until it is done, and ends it if it takes too much memory.
func (p *Process) watch(maxMemory int) {
	ticker := time.NewTicker(sampleEvery)
	defer ticker.Stop()
	for {
		select {
		case <-p.Done:
			return
		case <-ticker.C:
		}
		look := usageOf(p.command.Process.Pid)
		p.meter.add(look)
		if look.memory > maxMemory {
			p.tooLarge.Store(true)
			p.kill()
		}
	}
}
