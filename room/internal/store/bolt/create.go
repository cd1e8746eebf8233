package bolt

import (
	"context"
	"errors"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

func (s *fileStore) Create(ctx context.Context, code string, first store.Record) error {
	if err := store.CheckCode(code); err != nil {
		return err
	}
	return s.grow(ctx, func(tx *bbolt.Tx) error {
		if class, isGroup := store.ClassOf(code); isGroup && s.in(tx).isFree(class) {
			return store.ErrNotFound
		}
		if s.in(tx).isFree(code) {
			return s.in(tx).put(code, store.Archive{Snapshots: []store.Record{first}})
		}
		// A code on a damaged page of the index counts as taken, so the caller tries another.
		if r, err := s.in(tx).try(code); err == nil && r.Origin == first.ID {
			return errUnchanged
		}
		return store.ErrExists
	}, func() { s.forget(code) })
}

func (s *fileStore) Import(ctx context.Context, code string, archive store.Archive, replace bool) error {
	return s.importIf(ctx, code, archive, func(tx *bbolt.Tx) bool { return replace || s.in(tx).isFree(code) })
}

func (s *fileStore) Replace(ctx context.Context, code string, head store.Head, archive store.Archive) error {
	return s.importIf(ctx, code, archive, func(tx *bbolt.Tx) bool { return !s.in(tx).hasChanged(code, head) })
}

func (s *fileStore) importIf(ctx context.Context, code string, archive store.Archive, condition func(*bbolt.Tx) bool) error {
	if err := errors.Join(store.CheckCode(code), archive.Check()); err != nil {
		return err
	}
	return s.grow(ctx, func(tx *bbolt.Tx) error {
		if !condition(tx) {
			return store.ErrExists
		}
		return s.in(tx).put(code, archive)
	}, func() { s.announceGone(code) })
}

func (s *fileStore) Discard(ctx context.Context, code string, head store.Head) error {
	return s.remove(ctx, func(tx *bbolt.Tx) error {
		if s.in(tx).hasChanged(code, head) {
			return store.ErrExists
		}
		return dropRoom(tx, code)
	}, func() { s.announceGone(code) })
}

// remove is update for a job that deletes, which gets the reserve if the disk is full.
func (s *fileStore) remove(ctx context.Context, drop func(*bbolt.Tx) error, stored func()) error {
	err := s.update(ctx, drop, stored)
	if err != nil && !harmless(err) && s.refusal.Load() != nil && s.spendReserve() {
		return s.update(ctx, drop, stored)
	}
	return err
}

// forget drops what memory holds about a code's previous room.
func (s *fileStore) forget(code string) {
	s.presence.drop(code)
	s.visits.drop(code)
}

func (s *fileStore) announceGone(code string) {
	s.forget(code)
	s.followers.Notify(code, store.Notice{})
}

func dropRoom(tx *bbolt.Tx, code string) error {
	rooms := roomIndex(tx)
	bucket := rooms.Bucket([]byte(code))
	if bucket == nil {
		return errUnchanged
	}
	drop := rooms.DeleteBucket
	// Stats visits every page, as deleting does, but changes nothing if it fails.
	if guard(func() error { bucket.Stats(); return nil }) != nil {
		drop = func(code []byte) error { return setAside(tx, code) }
	}
	if err := drop([]byte(code)); err != nil {
		return err
	}
	return rooms.SetSequence(rooms.Sequence() - 1)
}

// setAside frees the code of a room whose pages are too damaged to free.
func setAside(tx *bbolt.Tx, code []byte) error {
	wrecks, err := tx.CreateBucketIfNotExists(wrecksBucket)
	if err != nil {
		return err
	}
	place, err := wrecks.NextSequence()
	if err != nil {
		return err
	}
	wreck, err := wrecks.CreateBucket(number(place))
	if err != nil {
		return err
	}
	return tx.Bucket(roomsBucket).MoveBucket(code, wreck)
}
