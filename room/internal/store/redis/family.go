package redis

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/store"
)

// A family spans Cluster slots, so no script can change all of it, and no visit could
// afford to. Only the class's keys expire by themselves. Its groups' stay until a
// sweep finds the class gone, so whatever fails, it is never a group that goes first.

// groupsAtOnce is how many groups are worked on together, so that they share Redis's syncs.
const groupsAtOnce = 32

// families is the part of the store that lists, keeps and deletes rooms, which all take in a whole family.
type families struct {
	*caller
	classVisits classVisits
	// searching has one place, for whoever is scanning for a class's groups.
	searching chan struct{}
}

func newFamilies(calls *caller) *families {
	return &families{caller: calls, classVisits: classVisits{next: map[string]time.Time{}}, searching: make(chan struct{}, 1)}
}

// classVisits remembers which classes this node has kept lately. It is safe for concurrent use.
type classVisits struct {
	mu   sync.Mutex
	next map[string]time.Time
}

// claim reports whether a visit is due, and if so puts the next one off.
func (v *classVisits) claim(class string, every time.Duration) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	now := time.Now()
	if now.Before(v.next[class]) {
		return false
	}
	maps.DeleteFunc(v.next, func(_ string, next time.Time) bool { return next.Before(now) })
	v.next[class] = now.Add(every)
	return true
}

// keepClass passes the use of a group on to its class, and covers the uses that soon follow.
// It comes before the group's own write, so that a crash between them does no harm.
func (s *families) keepClass(ctx context.Context, code string) {
	class, isGroup := store.ClassOf(code)
	if slack := s.options.Slack(); isGroup && s.classVisits.claim(class, slack) {
		// A failure must not stop the student, and their node visits the class by its Syncs too.
		_, _ = s.onRoom(ctx, class, call{script: familyScript, args: []any{"visit", slack.Milliseconds()}})
	}
}

// exists reports whether any of some keys of one slot does.
func (s *families) exists(ctx context.Context, keys ...string) (bool, error) {
	got, err := s.run(ctx, call{script: existsScript, keys: keys})
	return err == nil && got.number() > 0, err
}

func (s *families) Groups(ctx context.Context, class string) ([]string, error) {
	if _, isGroup := store.ClassOf(class); isGroup || store.CheckCode(class) != nil {
		return nil, nil
	}
	// Anyone who can make a room can delete it, and so ask for this. They get one search at a time.
	select {
	case s.searching <- struct{}{}:
		defer func() { <-s.searching }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	return s.find(ctx, class+".*")
}

// Delete takes the class first, which ends the whole family for its users at one
// moment. It marks the class before that, so that a sweep finishes what a failure leaves.
// The mark also finds out that replicas are missing while the host can still try again.
func (s *families) Delete(ctx context.Context, code string) error {
	if _, isGroup := store.ClassOf(code); isGroup || store.CheckCode(code) != nil {
		return s.remove(ctx, code, "replace")
	}
	if err := s.markDeleted(ctx, code, s.options.Retention); err != nil {
		return err
	}
	if err := s.remove(ctx, code, "replace"); err != nil {
		return err
	}
	groups, err := s.Groups(ctx, code)
	if err != nil {
		return err
	}
	return s.finishDeleting(ctx, code, groups)
}

func (s *families) Discard(ctx context.Context, code string, head store.Head) error {
	return s.remove(ctx, code, "at:"+head.ID)
}

func (s *families) remove(ctx context.Context, code, over string) error {
	if store.CheckCode(code) != nil {
		return nil
	}
	return s.write(ctx, call{script: deleteScript, code: code, keys: s.roomKeys(code), args: []any{over}})
}

func (s *families) deletedKey(class string) string { return s.prefix + "deleted:" + class }

func (s *families) markDeleted(ctx context.Context, class string, life time.Duration) error {
	return s.write(ctx, call{script: markScript, keys: []string{s.deletedKey(class)}, args: []any{life.Milliseconds()}})
}

func (s *families) finishDeleting(ctx context.Context, class string, groups []string) error {
	err := forEach(ctx, groups, func(ctx context.Context, _ int, code string) error { return s.remove(ctx, code, "replace") })
	if err != nil {
		return err
	}
	return s.markDeleted(ctx, class, 0)
}

// forEach stops at the first error.
func forEach(ctx context.Context, codes []string, do func(ctx context.Context, i int, code string) error) error {
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(groupsAtOnce)
	for i, code := range codes {
		calls.Go(func() error { return do(ctx, i, code) })
	}
	return calls.Wait()
}

// List is where groups expire. One that Redis will not delete just now is still listed.
func (s *families) List(ctx context.Context) ([]string, error) {
	codes, err := s.find(ctx, "*")
	if err != nil {
		return nil, err
	}
	gone := map[string]bool{}
	for class, groups := range store.GroupsByClass(codes) {
		if _, listed := slices.BinarySearch(codes, class); !listed {
			for _, code := range s.expireGroups(ctx, class, groups) {
				gone[code] = true
			}
		}
	}
	return slices.DeleteFunc(codes, func(code string) bool { return gone[code] }), nil
}

// expireGroups deletes what is due to go of a family whose class no scan found, and returns that.
func (s *families) expireGroups(ctx context.Context, class string, groups []string) (gone []string) {
	if found, err := s.exists(ctx, s.roomKeys(class)...); err != nil || found {
		return nil
	}
	if deleted, _ := s.exists(ctx, s.deletedKey(class)); deleted && s.finishDeleting(ctx, class, groups) == nil {
		return groups
	}
	gone = make([]string, len(groups))
	_ = forEach(ctx, groups, func(ctx context.Context, i int, code string) error {
		_, err := s.onRoom(ctx, code, call{script: familyScript, args: []any{"expire"}})
		if err == nil {
			gone[i] = code
		} else if !errors.Is(err, store.ErrExists) {
			return err
		}
		return nil
	})
	return gone
}

// adoptGroups finds the groups that an earlier release left to expire by themselves.
func (s *families) adoptGroups(ctx context.Context, master *goredis.Client, codes []string) error {
	pipe := master.Pipeline()
	lives := make([]*goredis.DurationCmd, len(codes))
	for i, code := range codes {
		lives[i] = pipe.PTTL(ctx, s.roomKeys(code)[0])
	}
	_, _ = pipe.Exec(ctx) // A group whose answer is an error is adopted to be sure.
	return forEach(ctx, codes, func(ctx context.Context, i int, code string) error {
		if lives[i].Val() < 0 {
			return nil
		}
		_, err := s.onRoom(ctx, code, call{script: familyScript, args: []any{"adopt"}})
		return err
	})
}

func (s *families) sweep(ctx context.Context) error {
	_, err := s.scan(ctx, "{*.*}:room", func(master *goredis.Client, codes []string) error { return s.adoptGroups(ctx, master, codes) })
	if err == nil {
		_, err = s.List(ctx)
	}
	return err
}

// runSweeps rests for far longer than it works, however large the store is.
func (s *families) runSweeps() {
	for s.running.Err() == nil {
		began := time.Now()
		if err := s.sweep(s.running); err != nil {
			s.options.Log.Debug("could not look for expired groups", "error", err)
		}
		sleep(s.running, max(s.options.SweepInterval(), min(10*time.Since(began), time.Minute)))
	}
}
