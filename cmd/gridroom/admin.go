package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"gridroom/room"
)

// use runs an admin's command on the store, until it ends or is interrupted.
func (f storeFlags) use(command func(context.Context, *room.Store) error) error {
	store, err := f.open(newLogger(os.Stderr, slog.LevelError))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return errors.Join(command(ctx, store), store.Close())
}

// useExisting keeps a mistyped folder from passing for an empty store.
func (f storeFlags) useExisting(command func(context.Context, *room.Store) error) error {
	if _, err := os.Stat(filepath.Join(f.Data, "gridroom.db")); f.Redis == "" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no store in %s: name the server's with --data or --redis", f.Data)
	}
	return f.use(command)
}

func countRooms(n int) string {
	if n == 1 {
		return "1 room"
	}
	return fmt.Sprintf("%d rooms", n)
}
