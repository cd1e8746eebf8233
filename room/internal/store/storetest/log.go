package storetest

import (
	"log/slog"
	"strings"
	"sync"

	"gridroom/room/internal/store"
)

// Log holds what a store has logged.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

// Logged returns Options, and the log that a store opened with them writes.
func Logged() (store.Options, *Log) {
	options, log := Options(), &Log{}
	options.Log = slog.New(slog.NewTextHandler(log, nil))
	return options, log
}

func (l *Log) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Count says how often the text has been logged.
func (l *Log) Count(text string) int { return strings.Count(l.String(), text) }
