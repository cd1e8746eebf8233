package main

import (
	"log/slog"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/lmittmann/tint"
	"golang.org/x/term"
)

// newLogger writes for a person on a terminal, and JSON anywhere else.
func newLogger(to *os.File, level slog.Level) *slog.Logger {
	if !term.IsTerminal(int(to.Fd())) {
		return slog.New(slog.NewJSONHandler(to, &slog.HandlerOptions{Level: level}))
	}
	options := terminalOptions(level)
	options.NoColor = options.NoColor || !takesEscapes(to)
	return slog.New(tint.NewTextHandler(to, options))
}

func terminalOptions(level slog.Level) *tint.Options {
	return &tint.Options{Level: level, TimeFormat: time.TimeOnly, NoColor: os.Getenv("NO_COLOR") != "", ReplaceAttr: disarm}
}

// disarm keeps a client's text from steering the terminal. tint lets ESC
// through, and even turns the four characters \x1b into one.
func disarm(_ []string, attr slog.Attr) slog.Attr {
	if kind := attr.Value.Kind(); kind != slog.KindString && kind != slog.KindAny || attr.Key == slog.LevelKey {
		return attr
	}
	return slog.String(attr.Key, strings.Map(func(r rune) rune {
		switch {
		case r == '\\':
			return '/'
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return unicode.ReplacementChar
		}
		return r
	}, attr.Value.String()))
}
