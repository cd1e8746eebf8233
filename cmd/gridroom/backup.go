package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gridroom/room"
)

// standardStream stands for standard output or input, which is how a file gets
// out of a container and back in.
const standardStream = "-"

type backupCommand struct {
	File string `arg:"" help:"The file to write, or - for standard output."`
	storeFlags
}

func (c *backupCommand) Run() error {
	return c.read(func(ctx context.Context, store *room.Store) error {
		var rooms int
		var leftOut error
		write := func(to io.Writer) (err error) {
			if rooms, err = store.Backup(ctx, to); rooms > 0 && errors.Is(err, room.ErrRoomsLeftOut) {
				leftOut, err = err, nil
			}
			return err
		}
		var err error
		if c.File == standardStream {
			err = write(os.Stdout)
		} else {
			err = writeWhole(c.File, write, func() (string, error) { return c.destination(rooms, leftOut != nil) })
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, "backed up", count(rooms, "room"))
		return leftOut
	})
}

// noRoomsBytes is more than a backup of no rooms takes, and less than one of any room.
const noRoomsBytes = 256

// destination spares an earlier backup that may hold the only copy of what the new one lacks.
func (c *backupCommand) destination(rooms int, incomplete bool) (string, error) {
	switch earlier, err := os.Stat(c.File); {
	case err != nil || earlier.Size() < noRoomsBytes:
	case rooms == 0:
		return "", fmt.Errorf("the store has no rooms, so the earlier %s is left as it is: check --data or --redis, or name another file", c.File)
	case incomplete:
		fmt.Fprintf(os.Stderr, "the earlier %s is left as it is, and this backup goes to %[1]s.incomplete\n", c.File)
		return c.File + ".incomplete", nil
	}
	return c.File, nil
}

// writeWhole leaves any earlier file in place until the new one is on disk, and then asks where that
// is to go. Only its owner can read it, because a backup holds the keys that sign tokens.
func writeWhole(name string, write func(io.Writer) error, destination func() (string, error)) error {
	switch info, err := os.Stat(name); {
	case err != nil: // There is nothing to replace.
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file: give a file's name, or - for standard output", name)
	case strings.EqualFold(info.Name(), dataFile):
		return fmt.Errorf("%s is a store, which the backup would overwrite: name a file to write, such as rooms.backup", name)
	}
	partial, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".partial-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if name, err = destination(); err != nil {
		return err
	}
	return os.Rename(partial.Name(), name)
}

type restoreCommand struct {
	File    string   `arg:"" help:"The backup to read, or - for standard input."`
	Only    []string `sep:"none" placeholder:"CODE" help:"Restore just this room, with its groups and students. It may be repeated."`
	Replace bool     `help:"Set rooms that the store already has back to the backup, which loses their later work."`
	storeFlags
}

func (c *restoreCommand) Run() error {
	from, err := c.openBackup()
	if err != nil {
		return err
	}
	defer from.Close()
	if c.File == standardStream {
		defer os.Remove(from.Name())
	}
	return c.use(func(ctx context.Context, store *room.Store) error {
		restored, err := store.Restore(ctx, from, c.Replace, c.Only...)
		for _, loss := range restored.SetBack {
			fmt.Fprintln(os.Stderr, "set back, and lost what is newer than the backup in", loss)
		}
		if restored.Keyed {
			fmt.Fprintln(os.Stderr, "the backup's store was served with a create key, so this one now needs GRIDROOM_CREATE_KEY too")
		}
		if err != nil {
			return err
		}
		for _, work := range restored.Kept {
			fmt.Fprintln(os.Stderr, "kept what only --replace overwrites in", work)
		}
		for _, class := range restored.Classless {
			fmt.Fprintf(os.Stderr, "left out the groups and students of %s, as neither the backup nor the store has that room\n", class)
		}
		if restored.Rooms == 0 && len(c.Only) > 0 {
			fmt.Fprintln(os.Stderr, "the store already has all that was asked for")
		}
		fmt.Fprintln(os.Stderr, "restored", count(restored.Rooms, "room"))
		return nil
	})
}

// openBackup copies standard input to a file, because a backup is read twice:
// it is checked whole before any of it is stored.
func (c *restoreCommand) openBackup() (*os.File, error) {
	if c.File != standardStream {
		return os.Open(c.File)
	}
	spool, err := os.CreateTemp("", "gridroom-restore-*")
	if err != nil {
		return nil, err
	}
	if _, err = io.Copy(spool, os.Stdin); err == nil {
		_, err = spool.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, errors.Join(err, spool.Close(), os.Remove(spool.Name()))
	}
	return spool, nil
}
