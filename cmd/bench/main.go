// Command bench measures gridroom beside centrifuge, Colyseus and a raw TCP floor,
// and prints Markdown tables. docs/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

// bench is one run: its flags, and what it has measured.
type bench struct {
	Rows     []string      `enum:"${rows}" default:"${rows}" help:"Loads to run."`
	Servers  []string      `enum:"${servers}" default:"${servers}" help:"Servers to measure."`
	Rounds   int           `default:"3" help:"Rounds to take the median of."`
	Duration time.Duration `default:"5s" help:"Length of the main measurements. That of many rooms takes six times as long."`
	Profiles string        `type:"existingdir" placeholder:"DIR" help:"Save gridroom's profiles here, which adds to its CPU."`
	Gridroom string        `type:"existingfile" placeholder:"FILE" help:"Measure this program instead of building the source."`
	Page     string        `type:"existingfile" placeholder:"FILE" help:"Replace these rows' tables in a page, if every check passes."`
	Scratch  string        `type:"existingdir" default:"/var/tmp" help:"Where the stores write. It should be on a real disk."`

	dir     string
	cores   []int // the server's, then the generator's
	results results
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	var b bench
	kong.Parse(&b, kong.Name("bench"), kong.Description("Measure gridroom's fan-out beside its peers."),
		kong.Vars{"rows": strings.Join(names, ","), "servers": strings.Join(allServers, ",")})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.run(ctx)
	stop()
	if err != nil {
		log.Fatalf("bench: %v", err)
	}
}

// Validate is called by kong.
func (b *bench) Validate() error {
	if b.Rounds < 1 || b.Duration < time.Second {
		return errors.New("--rounds must be at least 1, and --duration at least 1s")
	}
	return nil
}

// run fails if a check does, but not for a missed target.
func (b *bench) run(ctx context.Context) (err error) {
	if b.cores, err = twoCores(); err != nil {
		return err
	}
	if err := raiseFileLimit(11_000); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp(b.Scratch, "gridroom-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	log.Print("building")
	if err := b.build(ctx); err != nil {
		return err
	}
	for round := range b.Rounds {
		for _, r := range rows {
			if slices.Contains(b.Rows, r.name) && ctx.Err() == nil {
				err = errors.Join(err, b.runRow(ctx, r, round))
			}
		}
	}
	tables := map[string]string{}
	for _, name := range b.Rows {
		tables[name] = b.results.table(name, b.Servers) + b.caption(name)
		fmt.Print(tables[name])
	}
	b.results.writeTargets(os.Stdout)
	if ctx.Err() != nil {
		return errors.New("interrupted, so the tables are incomplete")
	}
	if err != nil || b.Page == "" {
		return err
	}
	return updatePage(b.Page, tables)
}

// caption says how to measure a row again, and what it was measured on.
func (b *bench) caption(row string) string {
	return fmt.Sprintf("\n`go run . --rows %s --rounds %d --duration %v`, on %s, with %s.\n",
		row, b.Rounds, b.Duration, processor(), runtime.Version())
}

// runRow gives each server a turn, starting with a different one each round.
func (b *bench) runRow(ctx context.Context, r row, round int) (failures error) {
	log.Printf("%s round %d of %d: %s", time.Now().Format(time.TimeOnly), round+1, b.Rounds, r.name)
	for i := range r.servers {
		server := r.servers[(i+round)%len(r.servers)]
		if !slices.Contains(b.Servers, server) {
			continue
		}
		if err := r.run(trial{b, ctx, server, r.name}); err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%s on %s: %w", r.name, server, err)
			log.Printf("  failed: %v", err)
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return runtime.GOARCH
}
