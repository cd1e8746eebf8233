package check

import "testing"

func TestMatchesAreHeldToTheirTurns(t *testing.T) {
	const ending = `{"rows":"before","match":{"status":"over"}}`
	for name, c := range map[string]struct {
		member, command, last string
		broken                bool
	}{
		"a sound match":           {"ann", "w", ending, false},
		"a move out of turn":      {"bob", "w", ending, true},
		"an edit by the runner":   {"ann", "b 3 2", ending, true},
		"points that go":          {"ann", "w", `{"match":{"scores":{"bob":1}}}`, true},
		"a board that stays over": {"ann", "w", `{"match":{"status":"over"}}`, true},
	} {
		record := history(`{"rows":"before"}`, `{"rows":"start","match":{"status":"playing","phase":"run","turn":"ann","scores":{"bob":2}}}`, `{}`, c.last)
		record.Log[1] = Entry{Seq: 2, Member: c.member, Type: "command", Command: c.command}
		if report := Check(record); report.Broke(TurnsKept) != c.broken || report.Turns != 1 {
			t.Errorf("%s: %+v", name, report)
		}
	}
}
