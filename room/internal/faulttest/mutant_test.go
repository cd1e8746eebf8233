//go:build linux

package faulttest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/room/internal/faulttest/check"
)

// mutation replaces a text that occurs once in one of the server's files.
type mutation struct{ file, text, replacement string }

// build leaves the source as it is, and the product free of switches for tests.
func (m mutation) build(t *testing.T) (program string) {
	t.Helper()
	original, err := filepath.Abs(filepath.Join(moduleRoot, m.file))
	must(t, err)
	source, err := os.ReadFile(original)
	must(t, err)
	if found := strings.Count(string(source), m.text); found != 1 {
		t.Fatalf("%s holds %q %d times, not once: update this test's mutation", m.file, m.text, found)
	}
	dir := t.TempDir()
	mutated, overlay, program := filepath.Join(dir, "mutated"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "gridroom")
	must(t, os.WriteFile(mutated, []byte(strings.Replace(string(source), m.text, m.replacement, 1)), 0o600))
	replacements, err := json.Marshal(map[string]any{"Replace": map[string]string{original: mutated}})
	must(t, err)
	must(t, os.WriteFile(overlay, replacements, 0o600))
	must(t, build(program, "-overlay", overlay))
	return program
}

// The crowd that passes in TestStorm must break a rule once a guard is gone.
// Its run is cut short, so only a rule that a run in progress cannot break by
// being unfinished proves that.
func TestCheckerFailsWithoutAGuard(t *testing.T) {
	t.Parallel()
	const firstAnswer = "func (b *batch) firstAnswer(request *request) (seq uint64, accepted bool) {"
	for _, c := range []struct {
		guard    string
		mutation mutation
		rule     check.Rule
		evidence string
	}{
		{
			"resend guard",
			// Receipts stay, since the store refuses a write that ignores one.
			mutation{"room/batch.go", firstAnswer, firstAnswer + "\nif request.receipt == nil { return 0, false }"},
			check.NothingTwice, "made changes",
		},
		{
			"head check",
			mutation{"room/internal/store/redis/lua/judge.lua", "if seq ~= room.seq or id ~= room.id then", "if false then"},
			check.OneHistory, "does not follow",
		},
	} {
		t.Run(c.guard, func(t *testing.T) {
			t.Parallel()
			s := startStorm(t, standalone, c.mutation.build(t), 1)
			s.storeFaults[slices.IndexFunc(s.storeFaults, func(f fault) bool { return f.name == repliesDropped })].begin(s)
			waitFor(t, "the checker to find a break of "+string(c.rule), func() bool {
				time.Sleep(500 * time.Millisecond)
				var stored check.Record
				if s.room.readLog(&stored) != nil {
					return false
				}
				record := s.room.clientRecord()
				record.Log = stored.Log
				for _, violation := range check.Check(record).Violations {
					if violation.Rule == c.rule && strings.Contains(violation.Detail, c.evidence) {
						t.Log("caught:", violation)
						return true
					}
				}
				return false
			})
		})
	}
}
