package survival

import (
	"strings"
	"testing"

	"gridroom/engine"
)

func TestOnlyATerminalIsCleared(t *testing.T) {
	for terminal, want := range map[bool]int{false: 0, true: 3} {
		var out strings.Builder
		setup := engine.Setup{Level: ".P.\n...\n.E."}
		err := engine.Play(Game(), engine.Console{In: strings.NewReader("ss"), Out: &out, Terminal: terminal, Setup: setup})
		if got := strings.Count(out.String(), "\x1b[2J\x1b[HHP: "); err != nil || got != want {
			t.Errorf("%d frames were cleared, want %d (%v)", got, want, err)
		}
	}
}
