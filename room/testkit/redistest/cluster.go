package redistest

import (
	"context"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"gridroom/room/testkit"
)

const clusterSlots, clusterShards = 16384, 3

// Cluster is a Redis Cluster of three masters.
type Cluster struct {
	t        testing.TB
	access   *credentials
	settings []string
	servers  []*Server
	busPorts map[*Server]int
	// replicated is set once each master has a replica.
	replicated bool
}

// StartCluster returns once every slot is served. Settings go to every server.
func StartCluster(t testing.TB, settings ...string) *Cluster {
	t.Helper()
	return startCluster(t, nil, settings)
}

func startCluster(t testing.TB, access *credentials, settings []string) *Cluster {
	testkit.Slow(t)
	t.Helper()
	c := &Cluster{t: t, access: access, settings: settings, busPorts: map[*Server]int{}}
	for shard := range clusterShards {
		server := c.startServer()
		server.Do("cluster", "set-config-epoch", shard+1)
		server.Do("cluster", "addslotsrange", shard*clusterSlots/clusterShards, (shard+1)*clusterSlots/clusterShards-1)
		c.join(server)
	}
	c.Settle()
	return c
}

func (c *Cluster) startServer() *Server {
	c.t.Helper()
	busPort := testkit.FreePort(c.t)
	server := c.access.start(c.t, append([]string{
		"cluster-enabled yes", "cluster-port " + strconv.Itoa(busPort), "cluster-node-timeout 3000",
		"cluster-allow-replica-migration no",
	}, c.settings...)...)
	c.busPorts[server] = busPort
	return server
}

func (c *Cluster) join(server *Server) {
	c.t.Helper()
	for _, other := range c.servers {
		server.Do("cluster", "meet", "127.0.0.1", other.port, c.busPorts[other])
	}
	c.servers = append(c.servers, server)
}

// AddReplicas gives each master a replica. Call it once, before any fault.
func (c *Cluster) AddReplicas() {
	c.t.Helper()
	for range clusterShards {
		c.join(c.startServer())
	}
	for shard, master := range c.servers[:clusterShards] {
		replica := c.servers[clusterShards+shard]
		testkit.WaitFor(c.t, "the replica to meet its master", func() bool { return replica.says("OK", "cluster", "replicate", master.id()) })
	}
	c.replicated = true
	c.Settle()
}

// AddMaster adds a master that has no slots.
func (c *Cluster) AddMaster() *Server {
	c.t.Helper()
	added := c.startServer()
	c.join(added)
	testkit.WaitFor(c.t, "every server to know the master", func() bool { return c.allSay(added.id(), "cluster", "nodes") })
	c.Settle()
	return added
}

// AwaitReplaced waits until every running server has given a dead master's slots to its replica.
func (c *Cluster) AwaitReplaced(dead *Server) {
	c.t.Helper()
	slotless := regexp.MustCompile(regexp.QuoteMeta(dead.Addr()) + `@\S+ master,fail .*connected\n`)
	testkit.WaitFor(c.t, "the master to be replaced", func() bool {
		return !slices.ContainsFunc(c.servers, func(server *Server) bool {
			agrees := slotless.MatchString(server.admin.ClusterNodes(context.Background()).Val()) &&
				server.says("cluster_state:ok", "cluster", "info")
			return server.Running() && !agrees
		})
	})
}

// URL is the value for --redis.
func (c *Cluster) URL() string {
	return fmt.Sprintf("%s?addr=%s&addr=%s", c.servers[0].URL(), c.servers[1].Addr(), c.servers[2].Addr())
}

// Mode is the value for --redis-mode.
func (*Cluster) Mode() string { return "cluster" }

// CAFile is the value for --redis-ca.
func (c *Cluster) CAFile() string { return c.servers[0].caFile }

// Servers returns the first masters, then any replicas in the same order.
func (c *Cluster) Servers() []*Server { return slices.Clone(c.servers) }

// Settle restarts any dead server, and waits until all of them serve.
func (c *Cluster) Settle() {
	c.t.Helper()
	for _, server := range c.servers {
		if !server.Running() {
			server.Restart()
		}
	}
	testkit.WaitFor(c.t, "the cluster to form", func() bool { return c.allSay("cluster_state:ok", "cluster", "info") })
	if c.replicated {
		testkit.WaitFor(c.t, "every master to have its replica", c.replicates)
	}
}

// replicates reports whether each shard has one master, which feeds its replica, and every server knows that.
func (c *Cluster) replicates() bool {
	masters := c.masters()
	return len(masters) == clusterShards && !slices.ContainsFunc(masters, func(master *Server) bool {
		return !feeds(master, 1) || !c.allSay("slave "+master.id(), "cluster", "nodes")
	})
}

func (c *Cluster) allSay(text string, args ...any) bool {
	return !slices.ContainsFunc(c.servers, func(server *Server) bool { return !server.says(text, args...) })
}

func (s *Server) id() string {
	s.t.Helper()
	return fmt.Sprint(s.Do("cluster", "myid"))
}

func (c *Cluster) slot(code string) int {
	c.t.Helper()
	running := c.servers[slices.IndexFunc(c.servers, (*Server).Running)]
	slot, err := running.admin.ClusterKeySlot(context.Background(), code).Result()
	testkit.Must(c.t, err)
	return int(slot)
}

// Owner waits until a running master claims a room's slot, and returns it.
func (c *Cluster) Owner(code string) (owner *Server) {
	c.t.Helper()
	slot := c.slot(code)
	testkit.WaitFor(c.t, "a master to claim the slot", func() bool {
		for _, server := range c.servers {
			if server.Running() && server.claims(slot) {
				owner = server
			}
		}
		return owner != nil
	})
	return owner
}

// ProxyOwner has new clients reach a room's master through a proxy.
func (c *Cluster) ProxyOwner(code string) *Proxy {
	c.t.Helper()
	owner := c.Owner(code)
	proxy := StartProxy(c.t, owner)
	port := proxy.listener.Addr().(*net.TCPAddr).Port
	owner.Do("config", "set", "cluster-announce-port", port)
	testkit.WaitFor(c.t, "every server to know the proxy", func() bool { return c.allSay(fmt.Sprintf(":%d@", port), "cluster", "nodes") })
	return proxy
}

func (s *Server) claims(slot int) bool {
	spans := s.admin.ClusterSlots(context.Background()).Val() //nolint:staticcheck // It is the map that clients route by.
	for _, span := range spans {
		if span.Start <= slot && slot <= span.End {
			return span.Nodes[0].ID == s.id()
		}
	}
	return false
}

// MoveSlot moves a room's slot to another master, one key at a time.
func (c *Cluster) MoveSlot(code string) {
	c.t.Helper()
	move := c.BeginSlotMove(code)
	move.Finish()
}

// SlotMove is a slot on its way between two masters.
type SlotMove struct {
	slot     int
	from, to *Server
	masters  []*Server
}

// BeginSlotMove marks a room's slot as moving, and moves no key yet.
func (c *Cluster) BeginSlotMove(code string) *SlotMove {
	c.t.Helper()
	masters := c.masters()
	return c.BeginSlotMoveTo(code, masters[(slices.Index(masters, c.Owner(code))+1)%len(masters)])
}

func (c *Cluster) masters() []*Server {
	return slices.DeleteFunc(c.Servers(), func(server *Server) bool {
		return !server.Running() || !server.says("role:master", "info", "replication")
	})
}

// BeginSlotMoveTo is BeginSlotMove towards a given master.
func (c *Cluster) BeginSlotMoveTo(code string, to *Server) *SlotMove {
	c.t.Helper()
	m := &SlotMove{slot: c.slot(code), from: c.Owner(code), to: to, masters: c.masters()}
	m.to.Do("cluster", "setslot", m.slot, "importing", m.from.id())
	m.from.Do("cluster", "setslot", m.slot, "migrating", m.to.id())
	return m
}

// MoveKey moves one key, and reports whether there was one left.
func (m *SlotMove) MoveKey() bool {
	m.from.t.Helper()
	keys, err := m.from.admin.ClusterGetKeysInSlot(context.Background(), m.slot, 1).Result()
	testkit.Must(m.from.t, err)
	for _, key := range keys {
		m.from.Do("migrate", "127.0.0.1", m.to.port, key, 0, testkit.Patience.Milliseconds())
	}
	return len(keys) > 0
}

// Finish moves the remaining keys and hands the slot over.
func (m *SlotMove) Finish() {
	m.from.t.Helper()
	for more := true; more; {
		more = m.MoveKey()
	}
	for _, server := range append([]*Server{m.to, m.from}, m.masters...) {
		server.Do("cluster", "setslot", m.slot, "node", m.to.id())
	}
}
