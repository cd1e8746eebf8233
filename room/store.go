package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"slices"
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/door"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/repair"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/store"
	"gridroom/room/internal/store/backup"
	"gridroom/room/internal/store/bolt"
	"gridroom/room/internal/store/packed"
	"gridroom/room/internal/store/redis"
)

// StoreConfig says where rooms are kept: in Redis if RedisURL is set, and
// otherwise in a file in Dir.
type StoreConfig struct {
	Dir      string
	RedisURL string
	// RedisMode is "standalone" (the default), "sentinel" or "cluster".
	RedisMode string
	// RedisPrefix starts every key and channel. The default is "gridroom:".
	RedisPrefix string
	// RedisWaitReplicas is how many replicas must have a change before its ack. If it is nil,
	// that is all which are following their master, and at least a majority of its shard.
	RedisWaitReplicas *int
	// RedisAcceptLoss allows a Redis whose settings can lose what it has confirmed.
	RedisAcceptLoss bool
	// RedisCAFile holds the certificates to trust instead of the system's.
	RedisCAFile string
	// Retention is how long a room outlives its last change or visitor. The default is 90 days.
	Retention time.Duration
	// History is how many changes a room keeps. The default is 100,000.
	History uint64
	// ReadOnly leaves the file in Dir as it is, and opens one that is too damaged to
	// write to. On Redis it stops the upkeep that a server does, and takes any settings.
	ReadOnly bool
	// Log may be nil.
	Log *slog.Logger
}

// maxHistoryBytes keeps one room of very large changes from filling the store.
const maxHistoryBytes = 64 << 20

// Store is where rooms are kept. Its methods are an admin's: they check no token.
type Store struct {
	store store.Store
	// clock is that of the nodes on it.
	clock clock.Clock
}

func init() {
	door.NewStore = func(inner store.Store) (any, *clock.Clock) {
		s := &Store{store: inner}
		return s, &s.clock
	}
}

// OpenStore opens a store, or says in one line why it cannot.
func OpenStore(ctx context.Context, config StoreConfig) (*Store, error) {
	options := store.Options{
		Retention: cmp.Or(config.Retention, 90*24*time.Hour), HistoryChanges: cmp.Or(config.History, 100_000),
		HistoryBytes: maxHistoryBytes, Log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
	}
	var opened store.Store
	var err error
	switch {
	case config.RedisURL == "" && config.ReadOnly:
		opened, err = bolt.OpenReadOnly(config.Dir, options)
	case config.RedisURL == "":
		opened, err = bolt.Open(config.Dir, options)
	default:
		opened, err = redis.Open(ctx, redis.Config{
			URL: config.RedisURL, Mode: config.RedisMode, Prefix: config.RedisPrefix,
			WaitReplicas: config.RedisWaitReplicas, AcceptLoss: config.RedisAcceptLoss, CAFile: config.RedisCAFile, ReadOnly: config.ReadOnly,
		}, options)
	}
	if err != nil {
		return nil, err
	}
	return &Store{store: packed.Store{Store: opened}}, nil
}

// Close closes the store.
func (s *Store) Close() error { return s.store.Close() }

// Summary describes a stored room.
type Summary struct {
	Code, Game, Title string
	Changes           uint64
	Bytes             int64
	Changed, Expires  time.Time
	// Err is why the room cannot be read, if it cannot.
	Err error
}

// List describes every room, by code. Groups and students count towards their class's size, and
// have a Summary with an Err if the class has gone. If damage hides some rooms' codes, a last
// Summary with the code "?" says how many.
func (s *Store) List(ctx context.Context) ([]Summary, error) {
	codes, hidden := s.store.List(ctx)
	if hidden != nil && len(codes) == 0 {
		return nil, hidden
	}
	groups := store.GroupsByClass(codes)
	var rooms []Summary
	for _, class := range store.Classes(codes) {
		switch info, revision, err := s.read(ctx, class); {
		case err == nil:
			rooms = append(rooms, Summary{
				Code: class, Game: revision.State.Game.Game, Title: revision.State.Settings.Title, Changes: revision.Seq,
				Bytes: info.Bytes + s.bytesOf(ctx, groups[class]), Changed: time.UnixMilli(revision.At), Expires: info.Expires,
			})
		case failure.Unreadable(err):
			rooms = append(rooms, Summary{Code: class, Err: withRemedy(class, err)})
		case !errors.Is(err, store.ErrNotFound):
			return nil, err
		case len(groups[class]) > 0:
			const left = "it has gone, and left %d of its groups' or students' rooms (restore it, or run gridroom rooms delete %s)"
			rooms = append(rooms, Summary{Code: class, Err: fmt.Errorf(left, len(groups[class]), class)})
		}
	}
	if hidden != nil {
		rooms = append(rooms, Summary{Code: "?", Err: hidden})
	}
	return rooms, nil
}

// bytesOf adds up the sizes of those rooms that can be read.
func (s *Store) bytesOf(ctx context.Context, codes []string) (bytes int64) {
	for _, code := range codes {
		if info, err := s.store.Stat(ctx, code); err == nil {
			bytes += info.Bytes
		}
	}
	return bytes
}

func withRemedy(code string, err error) error {
	if errors.Is(err, store.ErrCorrupt) {
		return fmt.Errorf("%w (%s)", err, failure.Remedy(code))
	}
	return err
}

func (s *Store) read(ctx context.Context, code string) (store.Info, model.Revision, error) {
	info, err := s.store.Stat(ctx, code)
	if err != nil {
		return info, model.Revision{}, err
	}
	revision, err := model.Log{Store: s.store, Code: code}.AtHead(ctx, info.Head)
	return info, revision, err
}

// parseClass reads the code of a room that is no group, as people type it.
func parseClass(typed string) (string, error) {
	code, ok := identity.ParseCode(typed)
	switch {
	case !ok:
		return "", fmt.Errorf("%q is not a room code", typed)
	case code.Group != 0:
		return "", fmt.Errorf("%s is a group's or a student's room, which goes with its class: give %s", code, code.Room)
	}
	return code.Room, nil
}

// HostToken returns a room's code in its one spelling, and a token of one of its hosts.
func (s *Store) HostToken(ctx context.Context, typed string) (code, token string, err error) {
	if code, err = parseClass(typed); err != nil {
		return "", "", err
	}
	_, revision, err := s.read(ctx, code)
	if err != nil {
		return "", "", fmt.Errorf("%s: %w", code, withRemedy(code, err))
	}
	state := revision.State
	for _, id := range slices.Sorted(maps.Keys(state.Roles)) {
		if role := state.Roles[id]; role.Role == model.Host {
			return code, people.Token(state, model.Person{ID: id, Name: role.Name}, 0), nil
		}
	}
	return "", "", fmt.Errorf("%s has no host", code)
}

// ErrRoomsLeftOut is the one error from Backup after which the backup is whole
// and worth keeping: it lacks only what cannot be read.
var ErrRoomsLeftOut = backup.ErrRoomsLeftOut

// Backup writes every room to w, and returns how many it wrote.
func (s *Store) Backup(ctx context.Context, w io.Writer) (int, error) {
	return backup.Write(ctx, repair.Rescuing{Store: s.store}, w)
}

// Restored says what a restore did.
type Restored = backup.Restored

// Restore stores the rooms of a backup, or only those with some codes as people type them, each
// with its groups and students. Without replace it overwrites nothing that the backup lacks.
func (s *Store) Restore(ctx context.Context, from io.ReadSeeker, replace bool, only ...string) (Restored, error) {
	choice := backup.Choice{Replace: replace}
	for _, typed := range only {
		class, err := parseClass(typed)
		if err != nil {
			return Restored{}, fmt.Errorf("nothing was restored: %w", err)
		}
		choice.Only = append(choice.Only, class)
	}
	restored, err := backup.Read(ctx, s.store, from, choice)
	// A repair gives a class back the students whom it does not know of.
	for _, class := range restored.Outgrown {
		if _, failure := s.Repair(ctx, class); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s is restored, but lacks its later students until it is repaired: %w", class, failure))
		}
	}
	if err == nil {
		err = s.confirm(ctx)
	}
	return restored, err
}

// confirm waits until all that the store holds is safe. A command that is run again after a
// failure needs it, since it may find its work done on a master and on none of the replicas.
func (s *Store) confirm(ctx context.Context) error {
	if err := s.store.Ping(ctx); err != nil {
		return fmt.Errorf("the store has not confirmed the result, so run the command again: %w", err)
	}
	return nil
}
