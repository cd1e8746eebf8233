package redis

import (
	"fmt"
	"strconv"
	"testing"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

func TestUsageIsNearWhatRedisHolds(t *testing.T) {
	t.Parallel()
	for name, fill := range map[string]func(*testing.T, store.Store){
		"new rooms": func(t *testing.T, s store.Store) {
			for range 300 {
				storetest.NewRoom(t, s)
			}
		},
		"moves": func(t *testing.T, s store.Store) { storetest.NewRoom(t, s).Grow(40, 200, 250) },
		"votes": func(t *testing.T, s store.Store) {
			r := storetest.NewRoom(t, s)
			for batch := range 20 {
				write := r.Next()
				write.Poll, write.Ballots = 1, map[string]string{}
				for n := range 500 {
					member := fmt.Sprintf("%04d%04d", batch, n)
					write.Ballots[member], write.Receipts = "up", append(write.Receipts, store.Receipt{Key: member + "/r1"})
				}
				r.Commit(write)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := redistest.Start(t, "appendonly no")
			held := func() float64 {
				info, err := readInfo(t.Context(), server.Client())
				storetest.Must(t, err)
				used, err := strconv.ParseFloat(info["used_memory"], 64)
				storetest.Must(t, err)
				return used
			}
			config := configFor(server)
			config.AcceptLoss = true
			s := openWith(t, config, storetest.Options())
			fill(t, s)
			usage, err := s.Usage(t.Context())
			storetest.Must(t, err)
			full := held()
			server.Do("flushall", "sync")
			if ratio := float64(usage.Bytes) / (full - held()); ratio < 0.75 || ratio > 1.25 {
				t.Errorf("%d bytes are counted, which is %.2f times what Redis holds", usage.Bytes, ratio)
			}
		})
	}
}
