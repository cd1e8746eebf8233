package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"gridroom/room"
)

// keyFlags say who may make rooms. The store remembers that it was served with a
// key, so that losing the setting cannot open the server to everyone.
type keyFlags struct {
	CreateKey   *string `env:"GRIDROOM_CREATE_KEY" placeholder:"KEY" help:"A password for creating rooms. Joining needs none."`
	NoCreateKey bool    `env:"GRIDROOM_NO_CREATE_KEY" help:"Let anyone create rooms in a store that was served with a create key."`
}

const createKeyVariable = "GRIDROOM_CREATE_KEY"

// keyCheckInterval is how soon a node learns that another one, or a restore, has marked the store.
const keyCheckInterval = 2 * time.Second

var (
	errKeyBlank = errors.New("the create key is blank, which would let anyone make rooms. In Compose's .env a key that holds $ needs " +
		"single quotes: GRIDROOM_CREATE_KEY='$ecret'. To have no key, delete the GRIDROOM_CREATE_KEY line, or leave out --create-key")
	errKeyMissing = errors.New("this store was served with a create key, and this server has none. The likely cause is a missing .env " +
		"file, as when docker compose is run in another clone. Set GRIDROOM_CREATE_KEY again, or to let anyone make rooms, " +
		"set GRIDROOM_NO_CREATE_KEY=true or give --no-create-key")
)

// key returns the create key, which is empty if there is none.
func (f keyFlags) key() (string, error) {
	switch {
	case f.CreateKey == nil:
		return "", nil
	case strings.TrimSpace(*f.CreateKey) == "":
		return "", errKeyBlank
	case f.NoCreateKey:
		// Left in place, it would excuse the loss of this key too.
		return "", errors.New("there is a create key, so delete the GRIDROOM_NO_CREATE_KEY line, or leave out --no-create-key")
	}
	return *f.CreateKey, nil
}

// isExplicit reports whether the admin has said either that there is a key or that there is none.
func (f keyFlags) isExplicit() bool { return f.CreateKey != nil || f.NoCreateKey }

// reconcile brings the store's mark into line with the flags, or returns errKeyMissing.
func (f keyFlags) reconcile(ctx context.Context, store *room.Store) error {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	switch keyed, err := store.Keyed(ctx); {
	case err != nil:
		return fmt.Errorf("cannot read whether this store was served with a create key: %w", err)
	case keyed == (f.CreateKey != nil):
		return nil
	case !f.isExplicit():
		return errKeyMissing
	}
	return store.SetKeyed(ctx, f.CreateKey != nil)
}

// admit decides whether the store may be served. One that takes no writes just now may,
// since its rooms can still be watched, and keepReconciled marks it later.
func (f keyFlags) admit(ctx context.Context, store *room.Store, log *slog.Logger) error {
	err := f.reconcile(ctx, store)
	if err != nil && f.isExplicit() {
		log.Warn("the store has yet to note whether there is a create key; it will once it takes writes", "error", err)
		return nil
	}
	return err
}

// keepReconciled runs until ctx ends, or until the store may no longer be served.
// Any other failure is the store's, which the node reports.
func (f keyFlags) keepReconciled(ctx context.Context, store *room.Store, failed chan<- error) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(keyCheckInterval):
		}
		if err := f.reconcile(ctx, store); errors.Is(err, errKeyMissing) {
			failed <- err
			return
		}
	}
}
