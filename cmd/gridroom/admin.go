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

// dataFile holds the embedded store, inside its folder.
const dataFile = "gridroom.db"

// use runs an admin's command on the store, until it ends or is interrupted.
func (f storeFlags) use(command func(context.Context, *room.Store) error) error {
	// The data file's warnings are of lost data. Redis's are of its settings, which serve gives.
	level := slog.LevelWarn
	if f.Redis != "" {
		level = slog.LevelError
	}
	store, err := f.open(newLogger(os.Stderr, level))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return errors.Join(command(ctx, store), store.Close())
}

// useExisting keeps a mistyped folder from passing for an empty store.
func (f storeFlags) useExisting(command func(context.Context, *room.Store) error) error {
	if _, err := os.Stat(filepath.Join(f.Data, dataFile)); f.Redis == "" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no store in %s: name the server's with --data or --redis", f.Data)
	}
	return f.use(command)
}

// read is useExisting for a command that writes nothing, and so can use a damaged data file.
func (f storeFlags) read(command func(context.Context, *room.Store) error) error {
	f.readOnly = true
	return f.useExisting(command)
}

func count[N int | uint64](n N, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
