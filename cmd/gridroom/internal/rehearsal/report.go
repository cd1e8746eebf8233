package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"gridroom/hub/client"
)

// Past these a class notices the wait, although nothing is wrong or lost.
const (
	slowJoin = 20 * time.Second
	slowMove = 500 * time.Millisecond
	slowVote = 3 * time.Second
)

// maxFailures is how many different causes a report lists.
const maxFailures = 6

// Report is how a rehearsal went.
type Report struct {
	// These count viewers.
	viewers, joined, voted, counted, agreed int
	moves, reconnects                       int
	joinTimes, moveTimes, voteTimes         []time.Duration
	failures                                []failure
}

// failure is one cause, and the number of viewers that it struck.
type failure struct {
	step, cause string
	viewers     int
}

func (r *Report) noteFailure(step string, err error) {
	why := cause(err)
	switch i := slices.IndexFunc(r.failures, func(f failure) bool { return f.step == step && f.cause == why }); {
	case i >= 0:
		r.failures[i].viewers++
	case len(r.failures) < maxFailures:
		r.failures = append(r.failures, failure{step, why, 1})
	}
}

// Passed reports whether everyone joined, was counted and ended on the server's state.
func (r *Report) Passed() bool { return len(r.faults()) == 0 }

func (r *Report) faults() (faults []string) {
	note := func(viewers int, what string) {
		if viewers > 0 {
			faults = append(faults, count(viewers, "viewer")+" "+what)
		}
	}
	note(r.viewers-r.joined, "could not join")
	note(r.joined-r.voted, "could not vote")
	note(r.voted-r.counted, "voted without being counted")
	note(r.joined-r.agreed, "did not end on the server's state")
	return faults
}

func (r *Report) warnings() (warnings []string) {
	note := func(took, limit time.Duration, what string) {
		if took > limit {
			warnings = append(warnings, what+" "+duration(took))
		}
	}
	note(percentile(r.joinTimes, 100), slowJoin, "joining took")
	note(percentile(r.moveTimes, 99), slowMove, "the slowest moves took")
	note(percentile(r.voteTimes, 99), slowVote, "the slowest votes took")
	if r.reconnects > 0 {
		warnings = append(warnings, "a connection dropped and came back "+count(r.reconnects, "time"))
	}
	return warnings
}

// Write prints the figures and the verdict.
func (r *Report) Write(out io.Writer) {
	fmt.Fprintf(out, "\nJoined      %d of %d in %s%s\n", r.joined, r.viewers, duration(percentile(r.joinTimes, 100)), spread(r.joinTimes))
	fmt.Fprintf(out, "Moves       %d sent to every screen%s\n", r.moves, spread(r.moveTimes))
	fmt.Fprintf(out, "Votes       %d of %d counted%s\n", r.counted, r.joined, spread(r.voteTimes))
	fmt.Fprintf(out, "Same state  %d of %d\n", r.agreed, r.joined)
	for _, f := range r.failures {
		fmt.Fprintf(out, "%s failed for %s: %s\n", f.step, count(f.viewers, "viewer"), f.cause)
	}
	class := count(r.viewers, "viewer")
	switch faults, warnings := r.faults(), r.warnings(); {
	case len(faults) > 0:
		fmt.Fprintf(out, "\nNot ready for %s: %s.\n", class, strings.Join(faults, "; "))
	case len(warnings) > 0:
		fmt.Fprintf(out, "\nWorks for %s, but not smoothly: %s.\n", class, strings.Join(warnings, "; "))
		fmt.Fprintln(out, "The cause may be the server, the network or this computer.")
	default:
		fmt.Fprintf(out, "\nReady for %s.\n", class)
	}
}

func spread(times []time.Duration) string {
	if len(times) == 0 {
		return ""
	}
	return fmt.Sprintf(" (p50 %s, p99 %s)", duration(percentile(times, 50)), duration(percentile(times, 99)))
}

// percentile sorts times, and picks by the nearest rank.
func percentile(times []time.Duration, percent float64) time.Duration {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[int(math.Ceil(percent*float64(len(times))/100))-1]
}

func duration(d time.Duration) string {
	switch milliseconds := d.Seconds() * 1000; {
	case milliseconds < 10:
		return fmt.Sprintf("%.1f ms", milliseconds)
	case milliseconds < 1000:
		return fmt.Sprintf("%.0f ms", milliseconds)
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// cause is the heart of an error, without the addresses that make each one differ.
func cause(err error) string {
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		return printable(refusal.Message)
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		err = network.Err
	} else if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "no answer came in time"
	case errors.Is(err, syscall.EMFILE):
		return "this computer, not the server, has run out of sockets: raise `ulimit -n`"
	}
	return printable(err.Error())
}

// printable keeps a server's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
