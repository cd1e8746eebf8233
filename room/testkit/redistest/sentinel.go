package redistest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"slices"
	"testing"

	"gridroom/room/testkit"
)

const masterName = "gridroom"

// Sentinel is a master and its replicas, watched by one Sentinel.
type Sentinel struct {
	t       testing.TB
	watcher *Server
	access  *credentials
	servers []*Server
	// login is the part of the URL that is for the master.
	login string
}

// StartSentinel starts a master with one replica, and returns once a failover is possible. Settings go to both.
func StartSentinel(t testing.TB, settings ...string) *Sentinel {
	t.Helper()
	return startSentinel(t, nil, 1, settings)
}

// StartSentinelOfThree is StartSentinel with two replicas, as the manual advises.
func StartSentinelOfThree(t testing.TB) *Sentinel {
	t.Helper()
	return startSentinel(t, nil, 2, nil)
}

func startSentinel(t testing.TB, access *credentials, replicas int, settings []string) *Sentinel {
	testkit.Slow(t)
	t.Helper()
	master := access.start(t, settings...)
	s := &Sentinel{t: t, watcher: newServer(t, master.program), access: access, servers: []*Server{master}}
	for range replicas {
		s.servers = append(s.servers, s.startReplica(master, settings))
	}
	// A Sentinel that misses the replica at its first look takes 10 s to look again.
	waitForReplicas(master, s.servers[1:]...)
	s.watcher.args, s.watcher.ready = []string{"--sentinel"}, "+monitor"
	watching := []string{
		fmt.Sprintf("sentinel monitor %s 127.0.0.1 %d 1", masterName, master.port),
		"sentinel down-after-milliseconds " + masterName + " 2000",
		"sentinel failover-timeout " + masterName + " 5000",
	}
	if access != nil {
		watching = append(watching, "sentinel auth-pass "+masterName+" "+access.adminPassword)
		watching = append(watching, access.secure(s.watcher, rand.Text(), SentinelRules)...)
		s.login = "&username=gridroom&password=" + access.password
	}
	s.watcher.launch(watching)
	// These periods are otherwise 10 s and 2 s, and set the pace of a recovery.
	s.watcher.Do("sentinel", "debug", "info-period", 200, "publish-period", 200)
	s.Settle()
	return s
}

func (s *Sentinel) startReplica(master *Server, settings []string) *Server {
	s.t.Helper()
	return s.access.start(s.t, append(slices.Clip(settings), fmt.Sprintf("replicaof 127.0.0.1 %d", master.port))...)
}

// AddReplica starts one more replica, and returns it once the Sentinel knows it.
func (s *Sentinel) AddReplica(settings ...string) *Server {
	s.t.Helper()
	replica := s.startReplica(s.Master(), settings)
	s.servers = append(s.servers, replica)
	s.Settle()
	return replica
}

// Patient keeps the Sentinel from taking a long script on a loaded machine for a dead master.
func (s *Sentinel) Patient() *Sentinel {
	s.watcher.Do("sentinel", "set", masterName, "down-after-milliseconds", 60_000)
	return s
}

// URL is the value for --redis.
func (s *Sentinel) URL() string { return s.watcher.URL() + "?master_name=" + masterName + s.login }

// Mode is the value for --redis-mode.
func (*Sentinel) Mode() string { return "sentinel" }

// CAFile is the value for --redis-ca.
func (s *Sentinel) CAFile() string { return s.watcher.caFile }

// Watcher returns the Sentinel's own process.
func (s *Sentinel) Watcher() *Server { return s.watcher }

// Master returns the server that the Sentinel names now.
func (s *Sentinel) Master() *Server {
	s.t.Helper()
	named, err := s.watcher.admin.Do(context.Background(), "sentinel", "get-master-addr-by-name", masterName).StringSlice()
	testkit.Must(s.t, err)
	return s.servers[slices.IndexFunc(s.servers, func(server *Server) bool { return server.Addr() == net.JoinHostPort(named[0], named[1]) })]
}

// Replicas returns the other servers.
func (s *Sentinel) Replicas() []*Server {
	s.t.Helper()
	master := s.Master()
	return slices.DeleteFunc(slices.Clone(s.servers), func(server *Server) bool { return server == master })
}

// Replica returns the first of them.
func (s *Sentinel) Replica() *Server {
	s.t.Helper()
	return s.Replicas()[0]
}

// Failover promotes a replica while the master still runs, and returns once
// the Sentinel names it. The old master takes writes, and loses them, until the
// Sentinel demotes it; Settle waits for that.
func (s *Sentinel) Failover() {
	s.t.Helper()
	s.Settle()
	old := s.Master()
	testkit.WaitFor(s.t, "the Sentinel to fail over", func() bool {
		if s.Master() != old {
			return true
		}
		// It refuses while one is in progress, or the replica is not yet fit.
		s.watcher.admin.Do(context.Background(), "sentinel", "failover", masterName)
		return false
	})
}

// KillMaster kills the master, waits until the Sentinel has promoted a replica,
// and returns the dead server. Settle brings that back as a replica.
func (s *Sentinel) KillMaster() *Server {
	s.t.Helper()
	old := s.Master()
	old.Kill()
	testkit.WaitFor(s.t, "the Sentinel to replace the master", func() bool { return s.Master() != old })
	return old
}

// Settle restarts any dead server, and waits until the master has its replicas
// and the Sentinel knows them.
func (s *Sentinel) Settle() {
	s.t.Helper()
	for _, server := range s.servers {
		if !server.Running() {
			server.Restart()
		}
	}
	testkit.WaitFor(s.t, "the Sentinel to see the replicas", func() bool {
		listed, _ := s.watcher.admin.Do(context.Background(), "sentinel", "replicas", masterName).Slice()
		unfit := slices.ContainsFunc(listed, func(replica any) bool {
			fields, _ := replica.([]any)
			has := func(name, value any) bool { return fields[slices.Index(fields, name)+1] == value }
			return !has("flags", "slave") || !has("master-link-status", "ok")
		})
		return len(listed) == len(s.servers)-1 && !unfit && replicates(s.Master(), s.Replicas())
	})
}

func waitForReplicas(master *Server, replicas ...*Server) {
	master.t.Helper()
	testkit.WaitFor(master.t, "the replicas to catch up", func() bool { return replicates(master, replicas) })
}

func replicates(master *Server, replicas []*Server) bool {
	unlinked := func(replica *Server) bool { return !replica.says("master_link_status:up", "info", "replication") }
	return !slices.ContainsFunc(replicas, unlinked) && feeds(master, len(replicas))
}

// feeds proves the links with a write, because a master reports a replica as
// online up to a second before it begins to feed it.
func feeds(master *Server, replicas int) bool {
	ctx := context.Background()
	pipe := master.admin.Pipeline()
	pipe.FunctionFlush(ctx)
	confirmed := pipe.Do(ctx, "wait", replicas, 100)
	_, err := pipe.Exec(ctx)
	return err == nil && confirmed.Val() == int64(replicas)
}
