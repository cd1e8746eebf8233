package plaintext

import "testing"

func TestStripEscapes(t *testing.T) {
	for given, want := range map[string]string{
		"plain [1m text":                  "plain [1m text",
		"\x1b[1;38:5:2mgreen\x1b(B\x1b[m": "green",
		"\x1b[?25l\x1b[2J\x1b[Hboard":     "board",
		"\x1b]0;title\arest":              "rest",
		"\x1b]0;title\x1b\\rest":          "rest",
		"\x1b]0;never ended\nnext line":   "\nnext line",
		"\x1bcreset, then cut short\x1b":  "reset, then cut short",
	} {
		if got := StripEscapes(given); got != want {
			t.Errorf("%q gave %q, want %q", given, got, want)
		}
	}
}
