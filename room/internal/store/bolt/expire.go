package bolt

import (
	"errors"
	"maps"
	"sync"
	"time"

	"go.etcd.io/bbolt"
)

// visits holds the expiry times, in Unix milliseconds, that visits have earned
// since they were last saved. It spares a pulse the cost of a sync.
type visits struct {
	mu      sync.Mutex
	unsaved map[string]int64
}

func (v *visits) record(code string, expiry int64) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.unsaved == nil {
		v.unsaved = map[string]int64{}
	}
	v.unsaved[code] = expiry
}

func (v *visits) expiry(code string) int64 {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.unsaved[code]
}

func (v *visits) drop(code string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	delete(v.unsaved, code)
}

func (v *visits) pending() map[string]int64 {
	v.mu.Lock()
	defer v.mu.Unlock()
	return maps.Clone(v.unsaved)
}

// settle forgets the saved visits, but not those made meanwhile.
func (v *visits) settle(saved map[string]int64) {
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.DeleteFunc(v.unsaved, func(code string, expiry int64) bool { return saved[code] == expiry })
}

func (s *fileStore) saveVisits() error {
	pending := s.visits.pending()
	if len(pending) == 0 {
		return nil
	}
	return s.update(s.running, func(tx *bbolt.Tx) error {
		for code := range pending {
			// A room that has gone, or is unreadable, has no expiry to move.
			if r, err := s.openRoom(tx, code); err == nil {
				if err := r.save(); err != nil {
					return err
				}
			}
		}
		return nil
	}, func() { s.visits.settle(pending) })
}

// sweep deletes expired rooms, which callers already cannot see.
func (s *fileStore) sweep() error {
	_, expired, err := s.survey(s.running)
	for _, code := range expired {
		err = errors.Join(err, s.deleteIf(s.running, code, func(tx *bbolt.Tx) bool { return s.isFree(tx, code) }))
	}
	return err
}

func (s *fileStore) runUpkeep() {
	sweeps := time.NewTicker(min(max(s.options.Retention/4, 10*time.Millisecond), time.Minute))
	defer sweeps.Stop()
	probes := time.NewTicker(probeInterval)
	defer probes.Stop()
	for {
		select {
		case <-s.running.Done():
			return
		case <-sweeps.C:
			s.notes.sweep()
			s.report("could not delete expired rooms", s.sweep())
			s.report("could not save visits to rooms", s.saveVisits())
		case <-probes.C:
			s.probe()
		}
	}
}

func (s *fileStore) report(message string, err error) {
	if err != nil && s.running.Err() == nil {
		s.options.Log.Warn(message, "error", err)
	}
}
