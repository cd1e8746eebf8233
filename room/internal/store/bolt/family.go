package bolt

import (
	"bytes"
	"context"
	"errors"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store"
)

func (s *fileStore) Groups(ctx context.Context, class string) (groups []string, err error) {
	err = s.view(ctx, func(tx *bbolt.Tx) error {
		for _, code := range storedGroups(tx, class) {
			if !s.in(tx).isFree(code) {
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
