package bolt

import (
	"errors"
	"maps"
	"sync"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// visits holds the expiry times, in Unix milliseconds, that visits have earned
// since they were last saved. It spares a Sync the cost of a sync.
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
	v.unsaved[code] = max(v.unsaved[code], expiry)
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
			if r, err := s.in(tx).try(code); err == nil {
				if err := r.save(); err != nil {
					return err
				}
			}
		}
		return nil
	}, func() { s.visits.settle(pending) })
}

// sweeper deletes expired rooms, which callers already cannot see.
type sweeper struct {
	*fileStore
	swept, toldOfDamage bool
	// notBefore puts deleting off.
	notBefore time.Time
}

func (s *sweeper) sweep() error {
	kept, expired, err := s.survey(s.running)
	if errors.Is(err, store.ErrCorrupt) {
		if !s.toldOfDamage {
			s.options.Log.Error("the data file is damaged: stop the server, save what can be read with gridroom backup, "+
				"and restore that into a new folder", "error", err)
		}
		s.toldOfDamage, err = true, nil
	}
	// A clock that went wrong while the server was stopped shows only in this way.
	if !s.swept && len(kept) == 0 && len(expired) > 0 {
		s.notBefore = time.Now().Add(s.clock.grace)
		s.options.Log.Warn("every room has expired: if the clock is wrong, set it before they are deleted", "rooms", len(expired),
			"deleted_in", s.clock.grace.String())
	}
	if s.swept = true; len(expired) == 0 || time.Now().Before(s.notBefore) {
		return err
	}
	for _, code := range expired {
		err = errors.Join(err, s.dropExpired(code))
	}
	if err == nil {
		s.options.Log.Info("deleted rooms that had no visitor for longer than --retention", "rooms", len(expired))
	}
	return err
}

func (s *sweeper) dropExpired(code string) error {
	return s.remove(s.running, func(tx *bbolt.Tx) error {
		if !s.in(tx).isFree(code) {
			return errUnchanged
		}
		return dropRoom(tx, code)
	}, func() { s.announceGone(code) })
}

func (s *fileStore) runUpkeep() {
	sweeps := time.NewTicker(s.options.SweepInterval())
	defer sweeps.Stop()
	probes := time.NewTicker(probeInterval)
	defer probes.Stop()
	sweeper := sweeper{fileStore: s}
	s.report("could not delete expired rooms", sweeper.sweep())
	for {
		select {
		case <-s.running.Done():
			return
		case <-sweeps.C:
			if jump := s.clock.tick(time.Now()); jump > 0 {
				s.options.Log.Warn("the clock jumped, or the server was paused, so no room expires for a while: check the clock",
					"jump", jump.Round(time.Second).String(), "for", s.clock.grace.String())
			}
			s.presence.sweep()
			s.report("could not delete expired rooms", sweeper.sweep())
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
