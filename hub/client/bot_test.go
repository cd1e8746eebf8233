package client_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// documented returns the manual's first block of code that begins in a certain way.
func documented(t *testing.T, opening string) string {
	_, source, _ := strings.Cut(testkit.ReadFile(t, "../../docs/bots.md"), "```"+opening+"\n")
	source, _, _ = strings.Cut(source, "```")
	return source
}

func TestTheDocumentedBotWins(t *testing.T) {
	source := documented(t, "go")
	bot := filepath.Join(t.TempDir(), "bot")
	if err := os.WriteFile(bot+".go", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "build", "-o", bot, bot+".go").CombinedOutput(); err != nil {
		t.Fatalf("the bot does not compile: %v\n%s", err, output)
	}

	if output := runBot(t, "Pathfinder", func(url, code string) []string { return []string{bot, url, code} }); !strings.HasSuffix(output, " won after 6 turns\n") {
		t.Errorf("the bot printed:\n%s", output)
	}
}

func TestTheDocumentedCurlBotPlays(t *testing.T) {
	testkit.FindProgram(t, "", "curl")
	script := documented(t, "sh\n#!/bin/sh")
	output := runBot(t, "Curly", func(url, code string) []string { return []string{"sh", "-c", script, "bot.sh", url, code, "d", "a"} })
	if !strings.HasSuffix(output, `{"type":"ack","id":"move2","seq":4}`+"\n") {
		t.Errorf("the bot printed:\n%s", output)
	}
}

// runBot gives a bot the seat once it is in the queue, and returns what it printed.
func runBot(t *testing.T, name string, command func(url, code string) []string) string {
	f := newFixture(t)
	host := f.host()
	ctx, exited := context.WithCancel(f.ctx)
	var output []byte
	var err error
	go func() {
		defer exited()
		words := command(f.Server.URL, f.Code)
		output, err = exec.CommandContext(f.ctx, words[0], words[1:]...).CombinedOutput()
	}()
	if _, err := host.Wait(ctx, func(s client.State) bool { return strings.Contains(string(s.JSON), name) }); err == nil {
		f.ask(host, "leave_seat", nil)
	}
	<-ctx.Done()
	f.must(f.ctx.Err())
	if err != nil {
		t.Errorf("the bot ended with %v", err)
	}
	return string(output)
}
