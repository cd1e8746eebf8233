package bolt

import (
	"testing"
	"testing/synctest"
	"time"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
)

const day = 24 * time.Hour

func TestExpiryStandsStillAfterAJumpOfTheClock(t *testing.T) {
	t.Parallel()
	var clock expiryClock
	began := time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC)
	clock.start(began, 90*day)
	before, wrong := began.Add(time.Minute), began.Add(400*day)
	storetest.Equal(t, "an ordinary tick's jump", clock.tick(before), 0)
	storetest.Equal(t, "the ordinary cutoff", clock.cutoff(before), before)

	storetest.Equal(t, "the cutoff before the next tick", clock.cutoff(wrong), before)
	storetest.Equal(t, "the jump", clock.tick(wrong), wrong.Sub(before))
	for now := wrong; now.Before(wrong.Add(maxGrace)); now = now.Add(time.Hour) {
		clock.tick(now)
		storetest.Equal(t, "the cutoff during the grace", clock.cutoff(now), before)
	}
	storetest.Equal(t, "the cutoff afterwards", clock.cutoff(wrong.Add(maxGrace)), wrong.Add(maxGrace))

	right := began.Add(3 * day)
	clock.tick(right)
	storetest.Equal(t, "the cutoff once it is set right", clock.cutoff(right), right)
}

func TestAStartWithEveryRoomExpiredDeletesNoneAtOnce(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		options, log := storetest.Logged()
		dir := t.TempDir()
		r := storetest.NewRoom(t, open(t, dir, options))
		storetest.Must(t, r.Store.Close())
		time.Sleep(2 * options.Retention)

		s := open(t, dir, options)
		roomsAfter := func(wait time.Duration) int {
			time.Sleep(wait)
			usage, err := s.Usage(t.Context())
			storetest.Must(t, err)
			return usage.Rooms
		}
		_, err := s.Stat(t.Context(), r.Code)
		storetest.Is(t, "the expired room", err, store.ErrNotFound)
		storetest.Equal(t, "the rooms held", []int{roomsAfter(options.Retention - time.Minute), roomsAfter(3 * time.Minute)}, []int{1, 0})
		storetest.Equal(t, "the lines logged", []int{log.Count("if the clock is wrong"), log.Count("deleted rooms")}, []int{1, 1})
	})
}
