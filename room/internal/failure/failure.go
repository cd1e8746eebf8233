// Package failure turns what goes wrong on a node into what its log and its clients are told.
package failure

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"gridroom/room/internal/metrics"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// The refusals that do not come from a room's rules.
var (
	NoRoom      = protocol.Errorf(protocol.NotFound, "there is no room with that code")
	Ended       = protocol.Errorf(protocol.Ended, "this room has ended")
	Unavailable = protocol.Errorf(protocol.Unavailable, "the server's storage is not answering: try again in a moment")
	Restarting  = protocol.Errorf(protocol.Unavailable, "the server is restarting: try again in a moment")
	SolverBusy  = protocol.Errorf(protocol.Unavailable, "the solver is busy: try again in a moment")
	ProgramBusy = protocol.Errorf(protocol.Unavailable, "the game's program is busy: try again in a moment")
	StorageFull = protocol.Errorf(protocol.Full, "the server's storage is full: its admin can delete rooms or raise the limit")
	NoSpace     = protocol.Errorf(protocol.Full, "the server has no space for another room: its admin can delete some or raise the limit")
	Damaged     = protocol.Errorf(protocol.Unavailable,
		"this room's stored data is damaged: the server's admin can repair it, and its log says how")
	Panicked = protocol.Errorf(protocol.Refused,
		"the game could not handle that, and nothing was changed: the server's log has the details")
)

// Unreadable reports a fault in one room's data, which no retry will mend.
func Unreadable(err error) bool {
	return errors.Is(err, store.ErrCorrupt) || errors.Is(err, store.ErrNewerFormat)
}

// Reporter logs and counts failures. It is safe for concurrent use.
type Reporter struct {
	log     *slog.Logger
	metrics *metrics.Metrics
	// outageLog keeps one outage from being logged once for every room.
	outageLog rate.Sometimes

	mu       sync.Mutex
	loggedAt map[string]time.Time
}

// NewReporter returns a node's reporter.
func NewReporter(log *slog.Logger, metrics *metrics.Metrics) *Reporter {
	return &Reporter{log: log, metrics: metrics, outageLog: rate.Sometimes{Interval: 5 * time.Second}}
}

// Explain logs a store's failure, and returns what a client may be told of it.
func (r *Reporter) Explain(code string, err error) *protocol.Error {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return NoRoom
	case errors.Is(err, context.Canceled):
		return Unavailable // The caller has gone, which says nothing of the store.
	case errors.Is(err, store.ErrNewerFormat):
		r.unreadable(code, err, "upgrade this server")
		return protocol.Errorf(protocol.Unavailable, "this room was stored by a newer version of gridroom than the server runs")
	case errors.Is(err, store.ErrCorrupt):
		r.unreadable(code, err, Remedy(code))
		return Damaged
	}
	r.metrics.StoreErrors.Inc()
	r.outageLog.Do(func() { r.log.Warn("the store is failing, so rooms are paused", "error", err, "remedy", outageRemedy) })
	return Unavailable
}

const outageRemedy = "see that Redis is up and has memory, or that the disk has space; play resumes by itself"

// Remedy tells an admin what to do about a damaged room.
func Remedy(code string) string {
	class, _, _ := strings.Cut(code, ".")
	return "run gridroom rooms repair " + class
}

// Refused logs a refusal that came from one of the server's limits, and passes over any other.
func (r *Reporter) Refused(class string, why *protocol.Error) {
	if why.Code == protocol.Full && why != StorageFull && r.isNews(class+" "+why.Message) {
		r.log.Warn("a room has reached a limit", "room", class, "told", why.Message)
	}
}

func (r *Reporter) unreadable(code string, err error, remedy string) {
	r.metrics.UnreadableRooms.Inc()
	if r.isNews(code) {
		r.log.Error("a room cannot be read", "room", code, "error", err, "remedy", remedy)
	}
}

// maxRemembered bounds the topics whose last line in the log is remembered.
const maxRemembered = 1000

// isNews is true once a minute for a topic, since all of a class keep meeting the same failure.
func (r *Reporter) isNews(topic string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.loggedAt[topic]) < time.Minute {
		return false
	}
	if r.loggedAt == nil || len(r.loggedAt) >= maxRemembered {
		r.loggedAt = map[string]time.Time{}
	}
	r.loggedAt[topic] = time.Now()
	return true
}

// Guard turns a panic in a game's code into the failure of one request.
func (r *Reporter) Guard(do func() *protocol.Error) (refusal *protocol.Error) {
	defer func() {
		if fault := recover(); fault != nil {
			r.log.Error("a game panicked", "panic", fmt.Sprint(fault), "stack", string(debug.Stack()))
			refusal = Panicked
		}
	}()
	return do()
}

// AsError keeps a nil refusal from becoming an error that is not nil.
func AsError(refusal *protocol.Error) error {
	if refusal == nil {
		return nil
	}
	return refusal
}
