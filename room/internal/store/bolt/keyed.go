package bolt

import (
	"context"

	"go.etcd.io/bbolt"
)

func (s *fileStore) Keyed(ctx context.Context) (keyed bool, err error) {
	err = s.view(ctx, func(tx *bbolt.Tx) error {
		keyed = tx.Bucket(aboutBucket).Get(keyedKey) != nil
		return nil
	})
	return keyed, err
}

func (s *fileStore) SetKeyed(ctx context.Context, keyed bool) error {
	return s.grow(ctx, func(tx *bbolt.Tx) error {
		if keyed {
			return tx.Bucket(aboutBucket).Put(keyedKey, []byte("1"))
		}
		return tx.Bucket(aboutBucket).Delete(keyedKey)
	}, nil)
}
