//go:build linux

package faulttest

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// fault is one kind of trouble.
type fault struct {
	name  string
	begin func(*storm) (heal func())
}

// setup is a kind of deployment.
type setup struct {
	name string
	// start returns its nodes, and the faults that its store can have.
	start func(t *testing.T, program string) ([]*node, []fault)
}

var (
	standalone = setup{"standalone", func(t *testing.T, program string) ([]*node, []fault) {
		return startStandalone(t, program, redistest.Start(t))
	}}
	valkey = setup{"valkey", func(t *testing.T, program string) ([]*node, []fault) {
		return startStandalone(t, program, redistest.StartValkey(t))
	}}
	sentinel = setup{"sentinel", func(t *testing.T, program string) ([]*node, []fault) {
		return startSentinel(t, program, redistest.StartSentinelOfThree(t))
	}}
	sentinelPair = setup{"sentinel-one-replica", func(t *testing.T, program string) ([]*node, []fault) {
		return startSentinel(t, program, redistest.StartSentinel(t))
	}}
	cluster  = setup{"cluster", startCluster}
	embedded = setup{"embedded", startEmbedded}
)

const (
	nodeCount      = 3
	repliesDropped = "replies dropped"
)

var (
	killNode = fault{"node killed", func(s *storm) func() {
		victim := s.anyNode()
		victim.kill()
		return victim.start
	}}
	stopNode = fault{"node stopped", func(s *storm) func() {
		victim := s.anyNode()
		victim.terminate()
		return victim.start
	}}
	// Those who leave a paused node resend elsewhere what it still has unread.
	pauseNode = fault{"node paused", func(s *storm) func() {
		victim := s.anyNode()
		resume := victim.pause()
		time.Sleep(50 * time.Millisecond)
		s.crowd.cutOff(s.random, victim)
		return resume
	}}
	cutClients = fault{"clients cut off", func(s *storm) func() {
		s.crowd.cutOff(s.random, s.room.servers...)
		return func() { s.crowd.cutOff(s.random, s.room.servers...) }
	}}

	nodeFaults = []fault{killNode, stopNode, pauseNode, cutClients}
)

func startStandalone(t *testing.T, program string, server *redistest.Server) (nodes []*node, faults []fault) {
	var proxies []*redistest.Proxy
	for range nodeCount {
		proxy := redistest.StartProxy(t, server)
		proxies, nodes = append(proxies, proxy), append(nodes, startNode(t, program, redistest.Flags(proxy)...))
	}
	return nodes, []fault{
		{"Redis killed", func(*storm) func() { server.Kill(); return server.Restart }},
		{"Redis paused", func(*storm) func() { server.Pause(); return server.Resume }},
		{"Redis out of memory", func(*storm) func() { return server.FillMemory() }},
		{"Redis read-only", func(*storm) func() { return server.MakeReadOnly() }},
		{"Redis failing to save", func(*storm) func() { return server.FailSaves() }},
		{repliesDropped, func(s *storm) func() { return dropReplies(t, s.random.Uint64(), proxies) }},
		{"pub/sub silenced", func(s *storm) func() {
			proxy := pick(s.random, proxies...)
			proxy.SilencePubSub(true)
			return func() { proxy.SilencePubSub(false) }
		}},
		{"link to Redis slowed and cut", func(s *storm) func() {
			proxy := pick(s.random, proxies...)
			proxy.SetLatency(40 * time.Millisecond)
			return func() { proxy.Cut(); proxy.SetLatency(0) }
		}},
	}
}

// dropReplies keeps losing the replies to calls that store entries or votes.
func dropReplies(t *testing.T, seed uint64, proxies []*redistest.Proxy) (heal func()) {
	dropped := func() (total int) {
		for _, proxy := range proxies {
			total += proxy.Dropped()
		}
		return total
	}
	before, random := dropped(), rand.New(rand.NewPCG(seed, 0))
	ctx, stop := context.WithCancel(t.Context())
	var dropping sync.WaitGroup
	dropping.Go(func() {
		for rest(ctx, 20*time.Millisecond) {
			pick(random, proxies...).DropReplies(1+random.IntN(2), pick(random, `"prev":`, ":voter"))
		}
	})
	return func() {
		testkit.WaitFor(t, "a reply to be dropped", func() bool { return dropped() > before })
		stop()
		dropping.Wait()
		for _, proxy := range proxies {
			proxy.DropReplies(0, "")
		}
	}
}

func startAlike(t *testing.T, program string, store ...string) (nodes []*node) {
	for range nodeCount {
		nodes = append(nodes, startNode(t, program, store...))
	}
	return nodes
}

func suspectAfter(group *redistest.Sentinel, silence time.Duration) {
	group.Watcher().Do("sentinel", "set", "gridroom", "down-after-milliseconds", silence.Milliseconds())
}

// rewinding tells the checker that viewers may be shown a change which is then lost. Every ack must still hold.
func rewinding(s *storm) { s.failover = &check.Failover{From: time.Now()} }

func startSentinel(t *testing.T, program string, group *redistest.Sentinel) ([]*node, []fault) {
	// A slow machine must not cause a failover that the checker is not told of.
	suspectAfter(group, testkit.Patience)
	replaceMaster := func(s *storm, stop func(*redistest.Server)) *redistest.Server {
		rewinding(s)
		old := group.Master()
		suspectAfter(group, time.Second)
		stop(old)
		testkit.WaitFor(t, "a new master", func() bool { return group.Master() != old })
		suspectAfter(group, testkit.Patience)
		return old
	}
	faults := []fault{
		{"Sentinel failover", func(s *storm) func() { rewinding(s); group.Failover(); return group.Settle }},
		{"master killed", func(s *storm) func() { replaceMaster(s, (*redistest.Server).Kill); return group.Settle }},
	}
	if *soak {
		faults = append(faults,
			fault{"master paused", func(s *storm) func() {
				old := replaceMaster(s, (*redistest.Server).Pause)
				return func() { old.Resume(); group.Settle() }
			}},
			fault{"replica killed", func(*storm) func() { group.Replica().Kill(); return group.Settle }},
		)
	}
	return startAlike(t, program, redistest.Flags(group)...), faults
}

func startCluster(t *testing.T, program string) ([]*node, []fault) {
	shards := redistest.StartCluster(t)
	shards.AddReplicas()
	return startAlike(t, program, redistest.Flags(shards)...), []fault{
		{"slot moved", func(s *storm) func() {
			move := shards.BeginSlotMove(s.room.code)
			for range s.random.IntN(7) {
				move.MoveKey()
			}
			return move.Finish
		}},
		{"master killed", func(s *storm) func() {
			rewinding(s)
			old := shards.Owner(s.room.code)
			old.Kill()
			shards.AwaitReplaced(old)
			return shards.Settle
		}},
	}
}

func startEmbedded(t *testing.T, program string) ([]*node, []fault) {
	only := startNode(t, program, "--data", t.TempDir())
	return []*node{only}, []fault{
		{"disk refusing writes", func(*storm) func() { return only.refuseDiskWrites() }},
		{"killed with the disk refusing", func(*storm) func() {
			only.refuseDiskWrites()
			return func() { only.kill(); only.start() }
		}},
	}
}
