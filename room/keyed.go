package room

import "context"

// Keyed reports whether the store is marked as one to serve with a create key.
// It holds nothing of the key itself.
func (s *Store) Keyed(ctx context.Context) (bool, error) { return s.store.Keyed(ctx) }

// SetKeyed sets or clears that mark.
func (s *Store) SetKeyed(ctx context.Context, keyed bool) error { return s.store.SetKeyed(ctx, keyed) }
