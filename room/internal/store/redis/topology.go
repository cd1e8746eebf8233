package redis

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	goredis "github.com/redis/go-redis/v9"
)

// shard is a master with its replicas as the Sentinels or the Cluster know them, those that
// are down included. The master's own list will not do: one that has just been replaced
// has no replica left, and still takes writes.
type shard struct {
	master *goredis.Client
	// address is the master's. It is empty if no Sentinel would say.
	address  string
	replicas []replica
	// unlisted is why the replicas are not known, if they are not.
	unlisted error
}

type replica struct {
	address string
	// linked is whether it was following the master when the topology last heard.
	linked bool
}

// fedReplicas are the most that one run of a standalone master has been seen to feed. They count
// after they have gone, because a master cannot tell a replica that died from one that has replaced it.
// They are never asked themselves: a hosted Redis gives addresses in a network that is not ours.
type fedReplicas struct {
	run  string
	most []string
}

func (f *fedReplicas) note(run string, attached []string) {
	if run != f.run || len(attached) >= len(f.most) {
		f.run, f.most = run, attached
	}
}

func (s *servers) isStandalone() bool { return s.sentinels == nil && s.cluster == nil }

// shards returns every master. A standalone server has no topology, and so lists no replica.
func (s *servers) shards(ctx context.Context) ([]shard, error) {
	switch {
	case s.sentinels != nil:
		return []shard{s.sentinels.shard(ctx, s.single)}, nil
	case s.isStandalone():
		return []shard{{master: s.single, address: s.single.Options().Addr}}, nil
	}
	masters, err := collect(ctx, s.cluster.ForEachMaster)
	if err != nil {
		return nil, err
	}
	// The answer must come from a server that is up, which the Cluster's client sees to.
	listed, unlisted := s.cluster.ClusterShards(ctx).Result()
	if goredis.IsPermissionError(unlisted) {
		unlisted = lacksRight("every server of the Cluster", s.direct.Username, "cluster|shards")
	}
	var shards []shard
	for _, master := range masters {
		found := shard{master: master, address: master.Options().Addr, unlisted: unlisted}
		place := slices.IndexFunc(listed, func(one goredis.ClusterShard) bool { return slices.ContainsFunc(one.Nodes, isAt(found.address)) })
		switch {
		case place < 0:
			found.unlisted = cmp.Or(unlisted, fmt.Errorf("CLUSTER SHARDS does not list %s", found.address))
		case isStray(listed[place]):
			continue
		default:
			found.replicas = s.clusterReplicas(listed, place, found.address)
		}
		shards = append(shards, found)
	}
	return shards, nil
}

// isAt matches a server that does not know its own host by its port alone, as go-redis does.
func isAt(address string) func(goredis.Node) bool {
	host, port, _ := net.SplitHostPort(address)
	number, _ := strconv.ParseInt(port, 10, 64)
	return func(node goredis.Node) bool {
		anyHost := node.Endpoint == "" || net.ParseIP(node.Endpoint).IsLoopback() && !net.ParseIP(host).IsLoopback()
		return (node.Endpoint == host || anyHost) && (node.Port == number || node.TLSPort == number)
	}
}

// isStray recognises a master that died and was replaced, which Redis 7.0 lists as a shard of its own.
func isStray(listed goredis.ClusterShard) bool {
	return len(listed.Slots) == 0 && len(listed.Nodes) == 1 && strings.HasPrefix(listed.Nodes[0].Health, "fail")
}

// clusterReplicas returns the other servers of a master's shard. Nothing says which shard a
// stray has left, so it counts in any that has fewer servers than the largest.
func (s *servers) clusterReplicas(listed []goredis.ClusterShard, place int, master string) (replicas []replica) {
	nodes, largest := slices.Clone(listed[place].Nodes), 0
	for _, other := range listed {
		largest = max(largest, len(other.Nodes))
	}
	for _, other := range listed {
		if isStray(other) && len(nodes) < largest {
			nodes = append(nodes, other.Nodes[0])
		}
	}
	for _, node := range slices.DeleteFunc(nodes, isAt(master)) {
		port := node.Port
		if s.direct.TLSConfig != nil {
			port = cmp.Or(node.TLSPort, port)
		}
		address := net.JoinHostPort(cmp.Or(node.Endpoint, node.IP), strconv.FormatInt(port, 10))
		replicas = append(replicas, replica{address: address, linked: node.Health == "online"})
	}
	return replicas
}

// sentinels asks the Sentinels of the URL about one master. One goroutine uses it at a time.
type sentinels struct {
	masterName, user string
	clients          []*goredis.SentinelClient
	// current is the last to have answered, so that one which hangs is waited for only once.
	current int
}

func (s *sentinels) shard(ctx context.Context, master *goredis.Client) (found shard) {
	for range s.clients {
		if found = s.ask(ctx, s.clients[s.current]); found.unlisted == nil {
			break
		}
		s.current = (s.current + 1) % len(s.clients)
	}
	if goredis.IsPermissionError(found.unlisted) {
		found.unlisted = lacksRight("every Sentinel", s.user, "sentinel|replicas")
	}
	found.master = master
	return found
}

func (s *sentinels) ask(ctx context.Context, sentinel *goredis.SentinelClient) shard {
	master, err := sentinel.GetMasterAddrByName(ctx, s.masterName).Result()
	if err != nil || len(master) != 2 {
		return shard{unlisted: cmp.Or(err, error(goredis.Nil))}
	}
	listed, err := sentinel.Replicas(ctx, s.masterName).Result()
	found := shard{address: net.JoinHostPort(master[0], master[1]), unlisted: err}
	for _, fields := range listed {
		address := net.JoinHostPort(fields["ip"], fields["port"])
		found.replicas = append(found.replicas, replica{address: address, linked: fields["master-link-status"] == "ok"})
	}
	return found
}

// lacksRight ends with a command that can be pasted, into a shell after redis-cli or at its prompt.
func lacksRight(where, user, command string) error {
	return fmt.Errorf("the user may not list them. On %s, add this to its saved ACL and run: ACL SETUSER %s '+%s'",
		where, cmp.Or(user, "default"), command)
}

// howToForget says how to stop waiting for a replica that has been retired.
func (s *servers) howToForget() string {
	switch {
	case s.sentinels != nil:
		return "run SENTINEL RESET " + s.sentinels.masterName + " on every Sentinel"
	case s.isStandalone():
		return "restart gridroom"
	}
	return "run CLUSTER FORGET with its id on every server"
}
