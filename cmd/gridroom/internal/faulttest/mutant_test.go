//go:build linux

package faulttest

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

const firstAnswer = "func (b *batch) firstAnswer(request *Request) (seq uint64, accepted bool) {"

// Receipts stay, since the store refuses a write that ignores one.
var noResendGuard = rig.Mutation{
	File: "room/internal/replica/resend.go", Text: firstAnswer,
	Replacement: firstAnswer + "\nif request.resend.receipt == nil { return 0, false }",
}

func TestSimulationFailsWithoutAGuard(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		guard    string
		mutation rig.Mutation
		evidence string
	}{
		{"resend guard", noResendGuard, "nothing twice: "},
		// Entries are then written over, which can leave a room too damaged to be judged.
		{
			"head check", rig.Mutation{
				File: "room/internal/store/bolt/commit.go", Text: "if write.Head != r.head() {", Replacement: "if false {",
			},
			"one history: |nothing lost: |this room's stored data|the stored room is damaged",
		},
		{
			"class's hold on its students",
			rig.Mutation{File: "room/internal/store/bolt/index.go", Text: "&& !x.hasClass(code) {", Replacement: "{"},
			"answers kept: ",
		},
	} {
		t.Run(c.guard, func(t *testing.T) {
			t.Parallel()
			output, passed := c.mutation.Test(t, "-run", "^TestSimulation$", "-faults", "750")
			if passed || !regexp.MustCompile(c.evidence).MatchString(output) || !strings.Contains(output, "make simulate SEED=") {
				t.Errorf("the simulation did not fail with %q and give its seed:\n%s", c.evidence, output)
			}
		})
	}
}

// The crowd that passes in TestStorm must break a rule once a guard is gone.
// Its run is cut short, so only a rule that a run in progress cannot break by
// being unfinished proves that.
func TestCheckerFailsWithoutAGuard(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		guard    string
		mutation rig.Mutation
		rule     check.Rule
		evidence string
	}{
		{
			"resend guard",
			noResendGuard,
			check.NothingTwice, "made changes",
		},
		{
			"head check",
			rig.Mutation{
				File: "room/internal/store/redis/lua/judge.lua", Text: "if seq ~= room.seq or id ~= room.id then",
				Replacement: "if false then",
			},
			check.OneHistory, "does not follow",
		},
	} {
		t.Run(c.guard, func(t *testing.T) {
			t.Parallel()
			s := startStorm(t, standalone, class, c.mutation.Build(t), 1)
			s.storeFaults[slices.IndexFunc(s.storeFaults, func(f fault) bool { return f.name == repliesDropped })].begin(s)
			testkit.WaitFor(t, "the checker to find a break of "+string(c.rule), func() bool {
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
