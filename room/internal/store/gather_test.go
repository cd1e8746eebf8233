package store

import (
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

// gather adds a commit for each code, gap apart. It returns the batches' sizes
// and the longest that any commit waited.
func gather(t *testing.T, gap time.Duration, codes []string) (sizes []int, longest time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		g, stop := NewGatherer[time.Time](LongestWait), make(chan struct{})
		go func() {
			defer close(stop)
			for _, code := range codes {
				g.Add(t.Context(), nil, code, time.Now())
				time.Sleep(gap)
			}
			time.Sleep(time.Second)
		}()
		for batch := g.Next(stop, nil); batch != nil; batch = g.Next(stop, batch) {
			sizes, longest = append(sizes, len(batch)), max(longest, time.Since(batch[0]))
		}
	})
	return sizes, longest
}

func manyRooms() (codes []string) {
	for n := range 200 {
		codes = append(codes, strconv.Itoa(n))
	}
	return codes
}

func TestACommitWithoutCompanyNeverWaits(t *testing.T) {
	for name, test := range map[string]struct {
		gap   time.Duration
		codes []string
	}{
		"a lone room":             {time.Millisecond, slices.Repeat([]string{"A"}, 100)},
		"beside other upkeep":     {time.Millisecond, slices.Repeat([]string{"A", "", ""}, 30)},
		"rooms that seldom write": {companyWindow + time.Millisecond, manyRooms()},
	} {
		if _, longest := gather(t, test.gap, test.codes); longest != 0 {
			t.Errorf("%s waited %v", name, longest)
		}
	}
}

func TestBusyRoomsShareBatchesAndWaitUnder5ms(t *testing.T) {
	sizes, longest := gather(t, 1500*time.Microsecond, manyRooms())
	if len(sizes) > 70 || longest >= 5*time.Millisecond {
		t.Errorf("200 commits took %d batches, and one waited %v", len(sizes), longest)
	}
}

func TestABatchLeavesOnceEveryBusyRoomIsIn(t *testing.T) {
	const gap = 100 * time.Microsecond
	sizes, longest := gather(t, gap, append([]string{"C", "D"}, slices.Repeat([]string{"A", "B", "C", "D"}, 20)...))
	if sizes[len(sizes)-1] != 4 || longest != 3*gap {
		t.Errorf("the batches were %v, and one waited %v", sizes, longest)
	}
}
