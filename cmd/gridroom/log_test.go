package main

import (
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/lmittmann/tint"
)

func TestAClientsTextCannotSteerTheTerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	var out strings.Builder
	log := slog.New(tint.NewTextHandler(&out, terminalOptions(slog.LevelInfo)))
	const hostile = "a \x1b[2J \\x1b[2J \u009b2J \x1b]0;title\a\r\nforged line"
	log.Warn("refused", "origin", hostile, "error", errors.New(hostile), "count", 3)

	withoutColours := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(out.String(), "")
	if withoutColours == out.String() || !strings.Contains(withoutColours, "WRN refused") || !strings.HasSuffix(withoutColours, "count=3\n") {
		t.Errorf("the line is not tint's: %q", out.String())
	}
	if strings.ContainsAny(strings.TrimSuffix(withoutColours, "\n"), "\x1b\u009b\a\r\n") {
		t.Errorf("a control character got through: %q", withoutColours)
	}
}
