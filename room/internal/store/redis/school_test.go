//go:build unix

package redis

import (
	"testing"
	"time"

	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

func BenchmarkSchool(b *testing.B) {
	server := redistest.Start(b)
	storetest.BenchmarkSchool(b, open(b, server), func() (used time.Duration) {
		info, err := readInfo(b.Context(), server.Client())
		storetest.Must(b, err)
		for _, field := range []string{"used_cpu_sys", "used_cpu_user"} {
			part, err := time.ParseDuration(info[field] + "s")
			storetest.Must(b, err)
			used += part
		}
		return used
	})
}
