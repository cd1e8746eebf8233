package redis

import (
	"strconv"
	"strings"
	"testing"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

func openLogged(t *testing.T, config Config) (store.Store, *storetest.Log) {
	t.Helper()
	options, log := storetest.Logged()
	return openWith(t, config, options), log
}

func awaitLog(t *testing.T, log *storetest.Log, text string) {
	t.Helper()
	if !testkit.Eventually(func() bool { return log.Count(text) > 0 }) {
		t.Fatalf("the log does not say %q:\n%s", text, log)
	}
}

// pasteRemedy gives a shell the commands that end a refusal.
func pasteRemedy(t *testing.T, config Config) {
	t.Helper()
	cli := testkit.FindProgram(t, "GRIDROOM_TEST_REDIS_CLI", "redis-cli")
	_, err := Open(t.Context(), config, storetest.Options())
	storetest.Says(t, err, errUnsafe.Error())
	_, remedy, _ := strings.Cut(err.Error(), "in its configuration: ")
	commands := strings.ReplaceAll(remedy, "redis-cli", strconv.Quote(cli))
	if said, err := testkit.Command("", nil, "sh", "-c", commands).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", commands, err, said)
	}
}

func TestARedisThatCanLoseChangesIsRefused(t *testing.T) {
	t.Parallel()
	for _, server := range []*redistest.Server{redistest.Start(t), redistest.StartValkey(t)} {
		for _, test := range []struct{ name, value, remedy string }{
			{"maxmemory-policy", "allkeys-lru", "maxmemory-policy noeviction"},
			{"maxmemory-policy", "volatile-ttl", "maxmemory-policy noeviction"},
			{"appendfsync", "everysec", "appendfsync always"},
			{"no-appendfsync-on-rewrite", "yes", "no-appendfsync-on-rewrite no"},
			{"appendonly", "no", "appendonly yes"},
		} {
			server.Do("config", "set", test.name, test.value)
			config := configFor(server)
			wantRefused(t, config, "CONFIG SET "+test.remedy)
			wantRefused(t, config, "--redis-accept-loss")

			config.AcceptLoss = true
			accepted, log := openLogged(t, config)
			r := storetest.NewRoom(t, accepted).Fill()
			awaitLog(t, log, test.remedy)

			config.AcceptLoss, config.ReadOnly = false, true
			r.Verify(openWith(t, config, storetest.Options()))

			pasteRemedy(t, configFor(server))
			mended, log := openLogged(t, configFor(server))
			storetest.Equal(t, "the log of a safe Redis", log.String(), "")
			storetest.Must(t, mended.Close())
		}
	}
}

func TestOnlyWhatRedisShowsIsRefused(t *testing.T) {
	t.Parallel()
	server := redistest.StartSecure(t, "appendfsync everysec")
	server.Do("acl", "setuser", "gridroom", "-config")
	_, log := openLogged(t, configFor(server))
	awaitLog(t, log, `needed="appendfsync always no-appendfsync-on-rewrite no"`)

	server.Do("config", "set", "appendonly", "no", "maxmemory-policy", "allkeys-lru")
	wantRefused(t, configFor(server), "--tls CONFIG SET appendonly yes maxmemory-policy noeviction")
	server.Do("acl", "setuser", "gridroom", "-info")
	_, log = openLogged(t, configFor(server))
	awaitLog(t, log, `needed="appendonly yes appendfsync always no-appendfsync-on-rewrite no maxmemory-policy noeviction"`)
	server.Do("acl", "setuser", "gridroom", "+config|get")
	wantRefused(t, configFor(server), "CONFIG SET appendonly yes appendfsync always maxmemory-policy noeviction")
}

func TestNothingIsWrittenWhileASettingIsUnsafe(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, log := openLogged(t, configFor(server))
	r := storetest.NewRoom(t, s).Fill()
	server.Do("config", "set", "appendfsync", "no")
	awaitLog(t, log, "CONFIG SET appendfsync always")
	_, err := s.Commit(t.Context(), r.Code, r.Next("refused"))
	storetest.Is(t, "a move", err, errUnsafe)
	storetest.Is(t, "a new room", s.Create(t.Context(), "NEW", storetest.Record(0, "new")), errUnsafe)
	r.Verify(s)
	server.Do("config", "set", "appendfsync", "always")
	r.AwaitRecovery()
}

func TestAReplicaThatMayBePromotedMustBeSafe(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	sentinel.Replica().Do("config", "set", "appendfsync", "no", "replica-priority", 0)
	s, log := openLogged(t, configFor(sentinel))
	sentinel.Replica().Do("config", "set", "replica-priority", 100)
	pasteRemedy(t, configFor(sentinel))
	open(t, sentinel)

	sentinel.Replica().Do("config", "set", "appendfsync", "no")
	awaitLog(t, log, "rooms will pause if it is promoted")
	r := storetest.NewRoom(t, s)
	sentinel.Failover()
	awaitLog(t, log, "settings have become unsafe")
	storetest.Is(t, "a write to the new master", s.Ping(t.Context()), errUnsafe)
	pasteRemedy(t, configFor(sentinel))
	r.AwaitRecovery()
}
