package hub

import (
	"context"
	"net/http"
	"runtime"
	"time"

	"gridroom/room/protocol"
	"gridroom/room/turns"
)

const (
	// maxWait is how long a request may wait for its turn at work.
	maxWait = 30 * time.Second
	// maxWaiting is how many requests one caller may have waiting. A lecture hall of programs that
	// give no name is one caller. Its address may have several times that, so one caller cannot fill it.
	maxWaiting, maxWaitingPerAddress = 2048, 4 * 2048
	// A request that took longer than maxRest was waiting for something, not working.
	maxRest = time.Second
)

// lanes are what requests wait in. Each kind of work has its own, so that a rush of one holds up no other.
type lanes struct {
	// The node shares reads of rooms out by room, so roomReads only takes each caller's in turn.
	reads, roomReads, creations lane
	// comparisons may wait for a lecturer's program.
	comparisons lane
	// A place in one of these is the right to hold a large body in memory, which comes to 28 MiB in all.
	// pastes are students' runs, levels is every other body of up to maxBody, and files is those beyond.
	pastes, levels, files lane
}

func newLanes() lanes {
	cores := runtime.GOMAXPROCS(0)
	return lanes{
		reads:       newLane(cores+2, cores+1, 1, maxRest),
		roomReads:   newLane(0, 0, 1, maxRest),
		creations:   newLane(4*cores+8, 2*cores+4, 4, maxRest),
		comparisons: newLane(cores+2, cores, 1, maxRest),
		pastes:      newLane(64, 32, 4, 0),
		levels:      newLane(64, 32, 8, 0),
		files:       newLane(16, 8, 2, 0),
	}
}

// lane shares places out between addresses, and each address's between its callers. A caller lets only
// a few requests on to their address's line, so the callers there are served in rotation.
type lane struct{ callers, addresses *turns.Queue }

// newLane takes its limits as turns.Limits does, where 0 lifts one.
func newLane(places, perAddress, perCaller int, rest time.Duration) lane {
	return lane{
		callers:   turns.New(turns.Limits{PerOwner: perCaller, Waiting: maxWaiting, Rest: rest}),
		addresses: turns.New(turns.Limits{Places: places, PerOwner: perAddress, Waiting: maxWaitingPerAddress, Rest: rest}),
	}
}

var errCrowded = protocol.Errorf(protocol.RateLimited, "too many requests are waiting: try again in a moment")

// take waits for a place, which must be given back by calling release once.
func (l lane) take(ctx context.Context, who caller, patience time.Duration) (release func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	leaveCallers, err := l.callers.Take(ctx, who.String(), false)
	if err != nil {
		return nil, errCrowded
	}
	leaveAddresses, err := l.addresses.Take(ctx, who.address, false)
	if err != nil {
		leaveCallers()
		return nil, errCrowded
	}
	return func() {
		leaveAddresses()
		leaveCallers()
	}, nil
}

// inTurn replies with what work returns. The place in the lane is given up
// before the reply is written, which a slow client could drag out.
func (h *Hub) inTurn(w http.ResponseWriter, r *http.Request, at lane, status int, kind string, work func() ([]byte, error)) error {
	body, err := workInTurn(h, r, at, work)
	if err != nil {
		return err
	}
	return reply(w, r, status, kind, body)
}

// workInTurn runs work once it is the turn of the request's caller.
func workInTurn[T any](h *Hub, r *http.Request, at lane, work func() (T, error)) (none T, err error) {
	release, err := at.take(r.Context(), h.callerOf(r), maxWait)
	if err != nil {
		return none, err
	}
	defer release()
	return work()
}
