package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// build compiles the chosen servers, fetching the peers from their registries.
func (b *bench) build(ctx context.Context) (err error) {
	if _, err := os.Stat("colyseus/package.json"); err != nil {
		return errors.New("run the benchmark from its own folder, cmd/bench")
	}
	run := func(dir string, args ...string) {
		if err != nil {
			return
		}
		cmd := exec.CommandContext(ctx, args[0], args[1:]...)
		cmd.Dir = dir
		if output, failure := cmd.CombinedOutput(); failure != nil {
			err = fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), failure, output)
		}
	}
	chosen := func(servers ...string) bool {
		return slices.ContainsFunc(servers, func(server string) bool { return slices.Contains(b.Servers, server) })
	}
	if chosen(stores...) && b.Gridroom == "" {
		b.Gridroom = filepath.Join(b.dir, "gridroom")
		run("../..", "go", "build", "-o", b.Gridroom, "./cmd/gridroom")
	}
	if chosen(onRedis, durableCentrifuge) {
		run(".", "redis-server", "--version")
	}
	if chosen(centrifuge, durableCentrifuge, tunedCentrifuge) {
		run(".", "go", "build", "-o", b.dir, "./centrifuge")
	}
	if chosen(floor) {
		run(".", "go", "build", "-o", b.dir, "./floor")
	}
	if chosen(colyseus) {
		run("colyseus", "npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit")
		run("colyseus", "npm", "run", "build")
	}
	return err
}
