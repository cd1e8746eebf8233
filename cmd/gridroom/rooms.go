package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"gridroom/room"
)

type roomsCommand struct {
	List     listCommand     `cmd:"" help:"List the stored rooms."`
	Delete   deleteCommand   `cmd:"" help:"End a room, and delete all that it, its groups and its students stored."`
	Repair   repairCommand   `cmd:"" help:"Put a damaged room back at the last change that can be rebuilt."`
	HostLink hostLinkCommand `cmd:"" help:"Print a link that makes whoever opens it a room's host."`
}

type listCommand struct{ storeFlags }

func (c *listCommand) Run() error {
	return c.read(func(ctx context.Context, store *room.Store) error {
		rooms, err := store.List(ctx)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "CODE\tGAME\tCHANGES\tKIB\tCHANGED\tEXPIRES\tTITLE")
		for _, r := range rooms {
			if r.Err != nil {
				fmt.Fprintf(table, "%s\t-\t-\t-\t-\t-\tunreadable: %v\n", r.Code, r.Err)
				continue
			}
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\t%s\t%q\n", r.Code, r.Game, r.Changes, (r.Bytes+1023)/1024,
				r.Changed.Format("2006-01-02 15:04"), r.Expires.Format(time.DateOnly), r.Title)
		}
		return table.Flush()
	})
}

type deleteCommand struct {
	Code string `arg:"" help:"The room's code."`
	storeFlags
}

func (c *deleteCommand) Run() error {
	return c.useExisting(func(ctx context.Context, store *room.Store) error {
		if err := store.Delete(ctx, c.Code); err != nil {
			return err
		}
		fmt.Println("deleted", c.Code)
		return nil
	})
}

type repairCommand struct {
	Code string `arg:"" help:"The room's code."`
	storeFlags
}

func (c *repairCommand) Run() error {
	return c.useExisting(func(ctx context.Context, store *room.Store) error {
		changed, err := store.Repair(ctx, c.Code)
		for _, r := range changed {
			if r.Deleted {
				fmt.Printf("deleted %s, a breakout group's room that could not be kept\n", r.Code)
				continue
			}
			fmt.Printf("repaired %s: dropped %s, and it is at change %d\n", r.Code, count(r.Dropped, "change"), r.Changes)
			if r.Found > 0 {
				fmt.Printf("it had lost track of %s with students' work, and has them again\n", count(uint64(r.Found), "room"))
			}
			if r.Forgotten > 0 {
				fmt.Printf("its history has lost its first %s\n", count(r.Forgotten, "change"))
			}
		}
		if err == nil && len(changed) == 0 {
			fmt.Printf("%s is sound, and was left alone: dropped 0 changes\n", c.Code)
		}
		return err
	})
}

type hostLinkCommand struct {
	Code      string `arg:"" help:"The room's code."`
	PublicURL string `env:"GRIDROOM_PUBLIC_URL" placeholder:"URL" help:"Where browsers reach the server (default: http://localhost:8080)."`
	storeFlags
}

func (c *hostLinkCommand) Run() error {
	return c.read(func(ctx context.Context, store *room.Store) error {
		code, token, err := store.HostToken(ctx, c.Code)
		if err != nil {
			return err
		}
		base := strings.TrimRight(strings.TrimSpace(c.PublicURL), "/")
		if base == "" {
			base = "http://localhost:8080"
			fmt.Fprintln(os.Stderr, "Put the server's address in place of localhost, or give --public-url.")
		}
		fmt.Printf("%s/r/%s#host=%s\n", base, code, token)
		return nil
	})
}
