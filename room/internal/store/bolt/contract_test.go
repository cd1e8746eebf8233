package bolt

import (
	"testing"

	"go.uber.org/goleak"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t testing.TB, dir string, options store.Options) store.Store {
	t.Helper()
	s, err := Open(dir, options)
	storetest.Must(t, err)
	t.Cleanup(func() { storetest.Must(t, s.Close()) })
	return s
}

func TestContract(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T, options store.Options) (here, there store.Store) {
		s := open(t, t.TempDir(), options)
		return s, s
	})
}

func BenchmarkStore(b *testing.B) {
	storetest.Benchmark(b, open(b, b.TempDir(), storetest.Options()))
}
