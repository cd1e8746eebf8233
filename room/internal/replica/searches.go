package replica

import "gridroom/room/internal/solver"

// searches are what one decision has asked the solver, over all its tries.
type searches struct {
	found map[string]any
	// ticket is for the search with key, whose result is not in yet.
	key    string
	ticket *solver.Ticket
	// program is set if that search runs a lecturer's program, and queued while it has yet to be given a turn.
	program, queued bool
	// panicked is set once a search has.
	panicked bool
}

func (s *searches) waiting() bool { return s.ticket != nil || s.queued }

func (s *searches) runsProgram() bool { return s.program && s.ticket != nil && !s.ticket.Done() }

// collect takes in the result that is awaited, if it has come.
func (s *searches) collect() {
	if s.ticket != nil && s.ticket.Done() {
		put(&s.found, s.key, s.ticket.Result())
		s.panicked, s.ticket = s.ticket.Result() == nil, nil
	}
}

func (s *searches) reset() {
	if s.ticket != nil {
		s.ticket.Cancel()
	}
	*s = searches{}
}
