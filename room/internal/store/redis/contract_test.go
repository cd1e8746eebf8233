package redis

import (
	"crypto/rand"
	"flag"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for servers, so more of them can run than there are cores.
	_ = flag.Set("test.parallel", "5")
	goleak.VerifyTestMain(m)
}

// configFor gives Redis longer to answer than the default, for a loaded machine.
func configFor(d redistest.Deployment) Config {
	joint := "?"
	if strings.Contains(d.URL(), "?") {
		joint = "&"
	}
	return Config{URL: d.URL() + joint + "read_timeout=10s", Mode: d.Mode(), CAFile: d.CAFile()}
}

func openWith(t testing.TB, config Config, options store.Options) store.Store {
	t.Helper()
	s, err := Open(t.Context(), config, options)
	storetest.Must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func open(t testing.TB, d redistest.Deployment) store.Store {
	t.Helper()
	return openWith(t, configFor(d), storetest.Options())
}

func TestContract(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) Config{
		"Standalone": func(t *testing.T) Config { return configFor(redistest.Start(t)) },
		"Valkey":     func(t *testing.T) Config { return configFor(redistest.StartValkey(t)) },
		"TLSAndACL":  func(t *testing.T) Config { return configFor(redistest.StartSecure(t)) },
		"Sentinel":   func(t *testing.T) Config { return configFor(redistest.StartSentinel(t).Patient()) },
		"Cluster":    func(t *testing.T) Config { return configFor(redistest.StartCluster(t)) },

		"SentinelWithTLSAndACL": func(t *testing.T) Config { return configFor(redistest.StartSecureSentinel(t).Patient()) },
		"ClusterWithTLSAndACL":  func(t *testing.T) Config { return configFor(redistest.StartSecureCluster(t)) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := start(t)
			storetest.Run(t, func(t *testing.T, options store.Options) (here, there store.Store) {
				// The brackets would match nothing if a scan took them for a pattern.
				config.Prefix = "gridroom:[" + rand.Text() + "]:"
				return openWith(t, config, options), openWith(t, config, options)
			})
		})
	}
}

func BenchmarkStore(b *testing.B) {
	storetest.Benchmark(b, open(b, redistest.Start(b)))
}
