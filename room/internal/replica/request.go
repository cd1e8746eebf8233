package replica

import (
	"slices"
	"time"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Patience keeps the promise of an answer within 5 s.
const Patience = 4500 * time.Millisecond

// Sender is where requests come from, on any transport. Those of one sender apply in order.
type Sender struct {
	// Member's name serves if they are not present on this node.
	Member model.Person
	// ViewsAs is the member's id, or empty if they asked for a spectator's view.
	ViewsAs string
	Answers
}

// Answers is a way to reply. Each request gets one call, which must not block.
type Answers interface {
	Ack(wire.Ack)
	Refuse(id string, why *protocol.Error)
}

// Request is one member's request, from its arrival to its answer.
type Request struct {
	*wire.Request
	from    *Sender
	expires time.Time
	resend  resend
	// searches are those that deciding it has called for.
	searches searches
	answered bool
}

// NewRequest returns a request that is ready to submit.
func NewRequest(parsed *wire.Request, from *Sender) *Request {
	return &Request{Request: parsed, from: from, resend: resend{key: requestKey(from.Member.ID, parsed.ID)}}
}

func (q *Request) refuse(why *protocol.Error) {
	q.searches.reset()
	q.from.Refuse(q.ID, why)
}

// backlog is a replica's unanswered requests, in order of arrival.
type backlog []*Request

// front is the part that a batch may hold, or may have held on an earlier try.
func (b backlog) front() backlog { return b[:min(len(b), maxBatch)] }

// ready yields the requests at the front that can be decided now. One that waits
// for a search, also since it was yielded, holds up its sender's later ones only.
func (b backlog) ready(yield func(*Request) bool) {
	var waiting []*Sender
	for _, request := range b.front() {
		if slices.Contains(waiting, request.from) {
			continue
		}
		request.searches.collect()
		request.searches.queued = request.searches.queued && !b.mayRunProgram()
		if !request.searches.waiting() && !yield(request) {
			return
		}
		if request.searches.waiting() {
			waiting = append(waiting, request.from)
		}
	}
}

// mayRunProgram reports whether one more request may start a run of a lecturer's program.
//
// Of the runs that start from one position, only the first to end is any use, and the others must be made again. So a
// room has two at most, which lets play go on beside one that hangs. None starts beside a request's
// second run, or else quick moves could overtake a slow edit for ever.
func (b backlog) mayRunProgram() bool {
	running := 0
	for _, request := range b.front() {
		if request.searches.runsProgram() {
			running += 1 + len(request.searches.found)
		}
	}
	return running < 2
}

func (b backlog) anyReady() bool {
	for range b.ready {
		return true
	}
	return false
}

// expire gives up on those that have waited too long, and on all behind them
// from the same sender, which must not overtake them.
func (b backlog) expire(now time.Time) backlog {
	if len(b) == 0 || now.Before(b[0].expires) {
		return b
	}
	stuck := map[*Sender]bool{}
	return slices.DeleteFunc(b, func(request *Request) bool {
		if !stuck[request.from] && now.Before(request.expires) {
			return false
		}
		stuck[request.from] = true
		switch {
		case request.searches.waiting() && request.searches.program:
			request.refuse(failure.ProgramBusy)
		case request.searches.waiting():
			request.refuse(failure.SolverBusy)
		default:
			request.refuse(failure.Unavailable)
		}
		return true
	})
}
