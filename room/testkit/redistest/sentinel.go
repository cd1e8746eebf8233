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

// Sentinel is a master and its one replica, watched by one Sentinel. With a
// single replica, a write that waited for it survives every failover.
type Sentinel struct {
	t       testing.TB
	watcher *Server
	servers []*Server
	// login is the part of the URL that is for the master.
	login string
}

// StartSentinel returns once a failover is possible. Settings go to both servers.
func StartSentinel(t testing.TB, settings ...string) *Sentinel {
	t.Helper()
	return startSentinel(t, nil, settings)
}

func startSentinel(t testing.TB, access *credentials, settings []string) *Sentinel {
	testkit.Slow(t)
	t.Helper()
	master := access.start(t, settings...)
	replica := access.start(t, append(slices.Clip(settings), fmt.Sprintf("replicaof 127.0.0.1 %d", master.port))...)
	s := &Sentinel{t: t, watcher: newServer(t, master.program), servers: []*Server{master, replica}}
	// A Sentinel that misses the replica at its first look takes 10 s to look again.
	waitForReplica(master, replica)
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
	if net.JoinHostPort(named[0], named[1]) == s.servers[0].Addr() {
		return s.servers[0]
	}
	return s.servers[1]
}

// Replica returns the other server.
func (s *Sentinel) Replica() *Server {
	s.t.Helper()
	return s.servers[1-slices.Index(s.servers, s.Master())]
}

// Failover promotes the replica while the master still runs, and returns once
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

// KillMaster kills the master, waits until the Sentinel has promoted the replica,
// and returns the dead server. Settle brings that back as the replica.
func (s *Sentinel) KillMaster() *Server {
	s.t.Helper()
	old := s.Master()
	old.Kill()
	testkit.WaitFor(s.t, "the Sentinel to replace the master", func() bool { return s.Master() != old })
	return old
}

// Settle restarts any dead server, and waits until the master has its replica
// and the Sentinel knows it.
func (s *Sentinel) Settle() {
	s.t.Helper()
	for _, server := range s.servers {
		if !server.Running() {
			server.Restart()
		}
	}
	testkit.WaitFor(s.t, "the Sentinel to see a replica", func() bool {
		replicas, _ := s.watcher.admin.Do(context.Background(), "sentinel", "replicas", masterName).Slice()
		if len(replicas) != 1 {
			return false
		}
		fields, _ := replicas[0].([]any)
		has := func(name, value any) bool { return fields[slices.Index(fields, name)+1] == value }
		return has("flags", "slave") && has("master-link-status", "ok") && replicates(s.Master(), s.Replica())
	})
}

func waitForReplica(master, replica *Server) {
	master.t.Helper()
	testkit.WaitFor(master.t, "the replica to catch up", func() bool { return replicates(master, replica) })
}

// replicates proves the link with a write, because a master reports a replica as
// online up to a second before it begins to feed it.
func replicates(master, replica *Server) bool {
	if !replica.says("master_link_status:up", "info", "replication") {
		return false
	}
	ctx := context.Background()
	pipe := master.admin.Pipeline()
	pipe.FunctionFlush(ctx)
	confirmed := pipe.Do(ctx, "wait", 1, 100)
	_, err := pipe.Exec(ctx)
	return err == nil && confirmed.Val() == int64(1)
}
