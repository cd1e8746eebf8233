package rehearsal

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestVerdict(t *testing.T) {
	for want, c := range map[string]struct {
		change func(*Report)
		passes bool
	}{
		"Ready for 30 viewers.": {func(*Report) {}, true},
		"Works for 30 viewers, but not smoothly: the slowest moves took 1.5 s.": {
			func(r *Report) { r.moveTimes = []time.Duration{1500 * time.Millisecond, time.Millisecond} }, true,
		},
		"Works for 30 viewers, but not smoothly: joining took 21.0 s; a connection dropped and came back 2 times.": {
			func(r *Report) { r.joinTimes, r.reconnects = []time.Duration{21 * time.Second}, 2 }, true,
		},
		"Not ready for 30 viewers: 1 viewer voted without being counted.":       {func(r *Report) { r.counted-- }, false},
		"Not ready for 30 viewers: 2 viewers could not vote.":                   {func(r *Report) { r.voted, r.counted = 28, 28 }, false},
		"Not ready for 30 viewers: 1 viewer did not end on the server's state.": {func(r *Report) { r.agreed-- }, false},
	} {
		report := Report{viewers: 30, joined: 30, voted: 30, counted: 30, agreed: 30}
		c.change(&report)
		var out strings.Builder
		if report.Write(&out); !strings.Contains(out.String(), "\n"+want+"\n") || report.Passed() != c.passes {
			t.Errorf("want %q and passed=%v, got passed=%v and:%s", want, c.passes, report.Passed(), &out)
		}
	}
}

func TestPercentileIsTheNearestRank(t *testing.T) {
	var times []time.Duration
	for i := range 200 {
		times = append(times, time.Duration(200-i))
	}
	for percent, want := range map[float64]time.Duration{50: 100, 99: 198, 100: 200} {
		if got := percentile(times, percent); got != want {
			t.Errorf("p%v of 1 to 200 is %d, not %d", percent, want, got)
		}
	}
}

func TestMovesThatArriveTogetherKeepTheirOwnDelays(t *testing.T) {
	at := func(seq, second int64) moment { return moment{seq, time.Unix(second, 0)} }
	got := delays([]moment{at(1, 0), at(2, 1), at(4, 2), at(5, 9)}, []moment{at(2, 3), at(3, 4), at(4, 7)})
	if want := []time.Duration{3 * time.Second, 2 * time.Second, 5 * time.Second}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAServersWordsCannotSteerTheTerminal(t *testing.T) {
	if got := cause(errors.New("no\x1b[2J\nway")); got != "no\uFFFD[2J\uFFFDway" {
		t.Errorf("got %q", got)
	}
}

func TestTheBarIsRedrawnInPlace(t *testing.T) {
	var out strings.Builder
	bar := Plan{Progress: &out, Animate: true}.startBar("Joining", 3)
	bar.advance()
	bar.finish()
	if want := "\r  Joining   [##########                    ] 1 of 3\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %q, want it to end in %q", out.String(), want)
	}
}
