//go:build unix

package bolt

import (
	"testing"

	"gridroom/room/internal/store/storetest"
)

func BenchmarkSchool(b *testing.B) {
	storetest.BenchmarkSchool(b, open(b, b.TempDir(), storetest.Options()), nil)
}
