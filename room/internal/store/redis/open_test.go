package redis

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

// secret stands for a password. Each half is looked for apart, because a
// character between them can split a URL in two.
const secret = "hunter2swordfish"

func wantRefused(t *testing.T, config Config, want string) {
	t.Helper()
	options, log := storetest.Logged()
	s, err := Open(t.Context(), config, options)
	if err == nil {
		_ = s.Close()
		t.Errorf("%+v was accepted", config)
		return
	}
	if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%+v: got %q, want one line that says %q", config, err, want)
	}
	if said := err.Error() + log.String(); strings.Contains(said, secret[:7]) || strings.Contains(said, secret[7:]) {
		t.Errorf("%+v: the password shows in %q", config, said)
	}
}

func TestABadConfigurationGetsOneLineWithoutThePassword(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	server.Kill()
	at, login := server.Addr(), "user:"+secret+"@"+server.Addr()
	for _, test := range []struct {
		config Config
		want   string
	}{
		{Config{URL: login}, "must begin with redis://"},
		{Config{URL: "valkey://" + login}, "must begin with redis://"},
		{Config{URL: "redis://user:hunter2/swordfish@" + at}, "percent-encoded"},
		{Config{URL: "redis://user:hunter2#swordfish@" + at}, "percent-encoded"},
		{Config{URL: "redis://user:hunter2?swordfish@" + at}, "percent-encoded"},
		{Config{URL: "redis://user:hunter2%swordfish@" + at}, "percent-encoded"},
		{Config{URL: "redis://user:hunter2 swordfish@" + at}, "connection refused"},
		{Config{URL: "redis://user:" + secret}, "malformed"},
		{Config{URL: "redis://user:" + secret + "@"}, "names no host"},
		{Config{URL: "redis://" + login + "/rooms"}, "database number"},
		{Config{URL: "redis://" + login + "?colour=red"}, "colour"},
		{Config{URL: "redis://" + at + "?master_name=m&password=" + secret}, "--redis-mode sentinel"},
		{Config{URL: "redis://" + at + "?master_name=m&password=hunter2&swordfish", Mode: "sentinel"}, "wrong or unknown"},
		{Config{URL: "redis://" + login, Mode: "sentinel"}, "master_name"},
		{Config{URL: "redis://" + login + "?master_name=m&replica_only=true", Mode: "sentinel"}, "read from the master"},
		{Config{URL: "redis://" + login + "/3", Mode: "cluster"}, "only database 0"},
		{Config{URL: "redis://" + login + "?read_only=true", Mode: "cluster"}, "read from the master"},
		{Config{URL: "redis://" + login, Mode: "ring"}, "standalone, sentinel or cluster"},
		{Config{URL: "redis://" + login, Prefix: "{a}"}, "may not hold {"},
		{Config{URL: "redis://" + login, WaitReplicas: new(-1)}, "negative"},
		{Config{URL: "redis://" + login, CAFile: "ca.pem"}, "rediss://"},
		{Config{URL: "rediss://" + login, CAFile: "missing.pem"}, "cannot read the Redis CA file"},
		{Config{URL: "rediss://" + login, CAFile: "open.go"}, "no PEM certificate"},
		{Config{URL: "redis://" + login}, "connection refused"},
		{Config{URL: "redis://" + login, Mode: "cluster"}, "connection refused"},
		{Config{URL: "redis://" + login + "?master_name=m&password=" + secret, Mode: "sentinel"}, "connection refused"},
	} {
		wantRefused(t, test.config, test.want)
	}
}

func TestAMismatchedServerIsExplained(t *testing.T) {
	t.Parallel()
	plain, secure := redistest.Start(t), redistest.StartSecure(t)
	sentinel, cluster := redistest.StartSentinel(t), redistest.StartCluster(t)
	wantRefused(t, Config{URL: "rediss://gridroom:" + secret + "@" + secure.Addr(), CAFile: secure.CAFile()}, "check the user and password")
	wantRefused(t, Config{URL: "rediss://" + secure.Addr(), CAFile: secure.CAFile()}, "check the user and password")
	wantRefused(t, Config{URL: secure.URL()}, "--redis-ca")
	wantRefused(t, Config{URL: "redis://gridroom:" + secret + "@" + secure.Addr()}, "rediss://")
	wantRefused(t, Config{URL: "rediss://" + plain.Addr() + "?dial_timeout=200ms"}, "without TLS needs redis://")
	wantRefused(t, Config{URL: secure.URL(), CAFile: secure.CAFile(), Prefix: "other:"}, "ACL rules")
	wantRefused(t, Config{URL: plain.URL() + "/99"}, "out of range")
	wantRefused(t, Config{URL: plain.URL(), Mode: "cluster"}, "check --redis-mode")
	wantRefused(t, Config{URL: plain.URL() + "?master_name=m", Mode: "sentinel"}, "check --redis-mode")
	wantRefused(t, Config{URL: sentinel.Watcher().URL()}, "--redis-mode sentinel")
	wantRefused(t, Config{URL: sentinel.Watcher().URL() + "?master_name=other", Mode: "sentinel"}, "no master of that name")
	wantRefused(t, Config{URL: sentinel.URL() + "&username=u&password=" + secret, Mode: "sentinel"}, "for the master")
	wantRefused(t, Config{URL: cluster.Servers()[0].URL()}, "--redis-mode cluster")
}

func TestOtherWaysToReachRedis(t *testing.T) {
	t.Parallel()
	// A test's own folder has too long a name for a socket.
	dir, err := os.MkdirTemp("", "")
	storetest.Must(t, err)
	defer os.RemoveAll(dir)
	socket := filepath.Join(dir, "redis.sock")
	server, sentinel, dead := redistest.Start(t, "unixsocket "+socket), redistest.StartSentinel(t), redistest.Start(t)
	dead.Kill()
	server.Do("acl", "setuser", "ann", "on", ">@/?#%&+ ", "allkeys", "allchannels", "allcommands")
	const pasted = `^<>[]{}|"\é @$:` + "`"
	server.Do("acl", "setuser", "bob", "on", ">"+pasted, "allkeys", "allchannels", "allcommands")
	for _, config := range []Config{
		{URL: "unix://" + socket},
		{URL: "redis://bob:" + pasted + "@" + server.Addr()},
		{URL: redistest.Start(t, `rename-command info ""`, `rename-command memory ""`).URL()},
		{URL: "redis://ann:%40%2F%3F%23%25%26%2B%20@" + server.Addr() + "/2?pool_size=2&dial_timeout=10s"},
		{
			URL:  strings.Replace(sentinel.URL(), sentinel.Watcher().Addr(), dead.Addr(), 1) + "&addr=" + sentinel.Watcher().Addr(),
			Mode: "sentinel",
		},
	} {
		r := storetest.NewRoom(t, openWith(t, config, storetest.Options()))
		wantNews(t, r, r.Follow(r.Store))
	}
}

func TestANewerOrForeignStoreIsRefused(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	open(t, server)
	storetest.Equal(t, "a new store's format", server.Do("get", "gridroom:format"), any("2"))
	server.Do("set", "gridroom:format", 3)
	_, err := Open(t.Context(), configFor(server), storetest.Options())
	storetest.Is(t, "opening it", err, store.ErrNewerFormat)
	storetest.Says(t, err, "format 3, and this version reads format 2")

	server.Do("set", "text:format", "A4")
	server.Do("hset", "hash:format", "size", "A4")
	for _, prefix := range []string{"text:", "hash:"} {
		wantRefused(t, Config{URL: server.URL(), Prefix: prefix}, "choose another --redis-prefix")
	}
}

func TestAUserWithFewerRightsStillPlays(t *testing.T) {
	t.Parallel()
	server := redistest.StartSecure(t)
	for _, test := range []struct{ rule, warning string }{
		{"-config", "could not read"}, {"resetchannels", "may not publish"}, {"-info", "appendonly yes"},
	} {
		server.Do("acl", "setuser", "gridroom", test.rule)
		options, log := storetest.Logged()
		r := storetest.NewRoom(t, openWith(t, configFor(server), options)).Fill()
		r.Verify(r.Store)
		if !strings.Contains(log.String(), test.warning) {
			t.Errorf("with %s the log is %q, want %q", test.rule, log, test.warning)
		}
	}
}

// Redis does not undo a script that is refused a command half-way.
func TestAUserWhoCouldHalfWriteARoomIsRefused(t *testing.T) {
	t.Parallel()
	server := redistest.StartSecure(t)
	for _, command := range []string{"time", "xadd", "xtrim", "pexpireat", "evalsha", "eval"} {
		server.Do("acl", "setuser", "gridroom", "-"+command)
		server.Do("script", "flush")
		wantRefused(t, configFor(server), "ACL rules")
		server.Do("acl", "setuser", "gridroom", "+"+command)
	}
}

func TestOpenWaitsWhileRedisLoadsItsData(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "enable-debug-command yes", "loading-process-events-interval-bytes 1024")
	r := storetest.NewRoom(t, open(t, server)).Fill()
	server.Do("debug", "populate", 100, "filler", 2000)
	server.Do("config", "set", "key-load-delay", 10_000, "rdbcompression", "no")
	reloaded := make(chan error, 1)
	go func() { reloaded <- server.Client().Do(t.Context(), "debug", "reload").Err() }()
	storetest.Eventually(t, "Redis to begin loading", func() bool {
		return len(reloaded) > 0 || strings.Contains(server.Client().Info(t.Context(), "persistence").Val(), "\nloading:1")
	})
	r.Verify(open(t, server))
	storetest.Must(t, <-reloaded)
}

func TestTheManualGivesTheTestedRules(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../../../docs/storage.md")
	storetest.Must(t, err)
	for _, rules := range []string{redistest.Rules, redistest.SentinelRules} {
		if !strings.Contains(string(manual), rules) {
			t.Errorf("docs/storage.md does not give these rules: %s", rules)
		}
	}
}

func TestARedisInProtectedModeIsExplained(t *testing.T) {
	t.Parallel()
	// A real one lets loopback in, so this stands in for it: it speaks first, and hangs up.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	storetest.Must(t, err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = conn.Write([]byte("-DENIED Redis is running in protected mode\r\n"))
			_ = conn.Close()
		}
	}()
	for range 10 {
		wantRefused(t, Config{URL: "redis://" + listener.Addr().String()}, "in protected mode")
	}
}
