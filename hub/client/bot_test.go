package client_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/hub/client"
)

func TestTheDocumentedBotWins(t *testing.T) {
	page, err := os.ReadFile("../../docs/bots.md")
	if err != nil {
		t.Fatal(err)
	}
	_, source, _ := strings.Cut(string(page), "```go\n")
	source, _, _ = strings.Cut(source, "```")
	bot := filepath.Join(t.TempDir(), "bot")
	if err := os.WriteFile(bot+".go", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "build", "-o", bot, bot+".go").CombinedOutput(); err != nil {
		t.Fatalf("the bot does not compile: %v\n%s", err, output)
	}

	f := newFixture(t)
	host := f.host()
	ctx, exited := context.WithCancel(f.ctx)
	var output []byte
	go func() {
		defer exited()
		output, err = exec.CommandContext(f.ctx, bot, f.Server.URL, f.Code).CombinedOutput()
	}()
	if _, err := host.Wait(ctx, func(s client.State) bool { return strings.Contains(string(s.JSON), "Pathfinder") }); err == nil {
		f.ask(host, "leave_seat", nil)
	}
	<-ctx.Done()
	f.must(f.ctx.Err())
	if err != nil || !strings.HasSuffix(string(output), " won after 6 turns\n") {
		t.Errorf("the bot ended with %v:\n%s", err, output)
	}
}
