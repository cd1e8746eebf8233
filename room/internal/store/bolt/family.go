package bolt

import (
	"bytes"
	"context"
	"errors"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

// hasClass reports whether code is a group's, and its class has not gone.
func (s *fileStore) hasClass(tx *bbolt.Tx, code string) bool {
	class, isGroup := store.ClassOf(code)
	return isGroup && !s.isFree(tx, class)
}

// keepClass makes a group's class last until expiry. It is part of the group's own
// transaction, so no crash can leave a stored answer in a class that is about to expire.
func (s *fileStore) keepClass(tx *bbolt.Tx, code string, expiry int64) error {
	class, isGroup := store.ClassOf(code)
	if !isGroup {
		return nil
	}
	r, err := s.tryRoom(tx, class)
	if err != nil || r.savedExpiry >= expiry {
		return nil //nolint:nilerr // A class that has gone, or cannot be read, has no expiry to move.
	}
	r.ExpiresMilli = max(r.ExpiresMilli, expiry+s.options.Slack().Milliseconds())
	return r.save()
}

func (s *fileStore) Groups(ctx context.Context, class string) (groups []string, err error) {
	err = s.view(ctx, func(tx *bbolt.Tx) error {
		for _, code := range storedGroups(tx, class) {
			if !s.isFree(tx, code) {
				groups = append(groups, code)
			}
		}
		return nil
	})
	return groups, err
}

// storedGroups finds a class's groups, expired or not, which lie side by side in the index.
func storedGroups(tx *bbolt.Tx, class string) (groups []string) {
	damage := guard(func() error {
		prefix, cursor := []byte(class+"."), tx.Bucket(roomsBucket).Cursor()
		for key, _ := cursor.Seek(prefix); bytes.HasPrefix(key, prefix); key, _ = cursor.Next() {
			groups = append(groups, string(key))
		}
		return nil
	})
	if damage != nil {
		codes, _ := listCodes(tx) // It goes on past the damage.
		return store.GroupsByClass(codes)[class]
	}
	return groups
}

// Delete takes a whole family in one transaction.
func (s *fileStore) Delete(ctx context.Context, code string) error {
	var family []string
	return s.remove(ctx, func(tx *bbolt.Tx) error {
		family = append(storedGroups(tx, code), code)
		outcome := errUnchanged
		for _, member := range family {
			if err := dropRoom(tx, member); err == nil {
				outcome = nil
			} else if !errors.Is(err, errUnchanged) {
				return err
			}
		}
		return outcome
	}, func() {
		// The class is told first, so that it does not make its groups again.
		s.announceGone(code)
		for _, group := range family[:len(family)-1] {
			s.announceGone(group)
		}
	})
}
