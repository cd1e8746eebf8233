package redis

import (
	"context"
	"strings"
	"testing"

	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

// hasty has the default time-outs, so that a write gives up on its replicas after a second.
func hasty(d redistest.Deployment) Config { return Config{URL: d.URL(), Mode: d.Mode()} }

func TestNothingIsAcknowledgedWithoutItsReplica(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	r, doomed := storetest.NewRoom(t, open(t, sentinel)), storetest.NewRoom(t, open(t, sentinel)).Fill()
	r.Store = openWith(t, hasty(sentinel), storetest.Options())
	sentinel.Replica().Kill()
	write := r.Next("on the master only")
	_, err := r.Store.Commit(t.Context(), r.Code, write)
	storetest.Says(t, err, "0 of 1 replicas")
	r.Expect(write)

	// A node that starts now counts the replica too, and vouches for nothing that it finds on the master.
	other := openWith(t, hasty(sentinel), storetest.Options())
	commit := func(ctx context.Context) error {
		_, err := other.Commit(ctx, r.Code, r.Next())
		return err
	}
	first := storetest.Record(0, "new")
	failures := make(chan error)
	calls := []func(context.Context) error{
		commit, other.Ping,
		func(ctx context.Context) error { return other.Create(ctx, "NEW", first) },
		func(ctx context.Context) error { return other.Import(ctx, "RESTORED", doomed.Want, false) },
		func(ctx context.Context) error { return other.Delete(ctx, doomed.Code) },
		func(ctx context.Context) error { return other.Delete(ctx, "GONE.1.1") },
	}
	for _, call := range calls {
		go func() {
			_ = call(t.Context()) // The second try finds the first one's work.
			failures <- call(t.Context())
		}()
	}
	for range calls {
		err := <-failures
		storetest.Says(t, err, "0 of 1 replicas")
		storetest.Says(t, err, sentinel.Replica().Addr()+", or if it is retired, run SENTINEL RESET gridroom")
	}
	doomed.Verify(other)
	sentinel.Settle()
	r.AwaitRecovery()
}

func TestTheCountOfReplicasFollowsTheTopology(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	s, log := openLogged(t, hasty(sentinel))
	first := sentinel.Replica()
	awaitLog(t, log, "replicas="+first.Addr()+" needed=1")
	p := play(t, storetest.NewRoom(t, s))

	second := sentinel.AddReplica()
	awaitLog(t, log, "needed=2")
	// Two of the three servers are a majority, whether the third hangs or has died.
	second.Pause()
	p.awaitMoves()
	second.Kill()
	awaitLog(t, log, `run SENTINEL RESET gridroom on every Sentinel" replica=`+second.Addr())

	// With no Sentinel to ask, the last list stands.
	sentinel.Watcher().Kill()
	awaitLog(t, log, "the last list stands")
	first.Kill()
	storetest.Says(t, s.Ping(t.Context()), "0 of 1 replicas")
	sentinel.Watcher().Restart()
	sentinel.Watcher().Do("sentinel", "reset", "gridroom")
	p.wantNothingLost()
}

func TestAReplicaIsNotBlamedForADeadMaster(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinel(t)
	_, log := openLogged(t, hasty(sentinel))
	heir := sentinel.Replica()
	old := sentinel.KillMaster()
	awaitLog(t, log, `on every Sentinel" replica=`+old.Addr())
	if strings.Contains(log.String(), `on every Sentinel" replica=`+heir.Addr()) {
		t.Errorf("the log advises forgetting the only replica:\n%s", log)
	}
}

// The old master and the replica that still follows it are a majority, and the new master gets none of their writes.
func TestTwoOfThreeServersAreNotEnoughOnceTheThirdIsPromoted(t *testing.T) {
	t.Parallel()
	sentinel := redistest.StartSentinelOfThree(t)
	s := openWith(t, hasty(sentinel), storetest.Options())
	p := play(t, storetest.NewRoom(t, s))
	sentinel.Failover()
	sentinel.Settle()
	p.awaitMoves()
	sentinel.KillMaster()
	p.wantNothingLost()
}

// A hosted Redis fails over behind one address, and its old master then looks just like one that never had a replica.
func TestAReplicaThatNoTopologyListsIsWaitedFor(t *testing.T) {
	t.Parallel()
	master := redistest.Start(t)
	s, log := openLogged(t, hasty(master))
	r := storetest.NewRoom(t, s)
	replica := redistest.Start(t, "replicaof "+strings.Replace(master.Addr(), ":", " ", 1))
	awaitLog(t, log, "replicas="+replica.Addr()+" needed=1")
	r.Commit(r.Next("on both"))

	replica.Do("replicaof", "no", "one")
	awaitLog(t, log, `restart gridroom" replica=`+replica.Addr())
	storetest.Says(t, s.Ping(t.Context()), "0 of 1 replicas")
	r.Verify(open(t, replica))

	// A new node knows of no replica, and nor does an old one once another server answers at the address.
	storetest.Must(t, open(t, master).Ping(t.Context()))
	master.Restart()
	r.AwaitRecovery()
}

func TestAUserWhoCannotCountReplicasIsToldWhatToAdd(t *testing.T) {
	t.Parallel()
	sentinel, cluster := redistest.StartSecureSentinel(t), redistest.StartSecureCluster(t)
	for _, test := range []struct {
		deployment redistest.Deployment
		servers    []*redistest.Server
		right      string
	}{
		{sentinel, []*redistest.Server{sentinel.Watcher()}, "sentinel|replicas"},
		{cluster, cluster.Servers(), "cluster|shards"},
	} {
		for _, server := range test.servers {
			server.Do("acl", "setuser", "gridroom", "-"+test.right)
		}
		config := configFor(test.deployment)
		wantRefused(t, config, "ACL SETUSER gridroom '+"+test.right+"'")

		config.WaitReplicas = new(0)
		r := storetest.NewRoom(t, openWith(t, config, storetest.Options())).Fill()
		config.WaitReplicas, config.ReadOnly = nil, true
		r.Verify(openWith(t, config, storetest.Options()))
	}
}

func TestAClusterShardPausesUntilItsOldMasterIsBack(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	cluster.AddReplicas()
	r := storetest.NewRoom(t, open(t, cluster))
	notices := r.Follow(open(t, cluster))
	p := play(t, r)
	cluster.MoveSlot(r.Code)
	p.awaitMoves()
	old := cluster.Owner(r.Code)
	old.Kill()
	cluster.AwaitReplaced(old)

	// A dead master that has no slots left stops neither a node from starting nor a search for rooms.
	late := openWith(t, hasty(cluster), storetest.Options())
	storetest.Says(t, late.Ping(t.Context()), "0 of 1 replicas confirmed the write within 1s (bring back "+old.Addr())
	codes, err := late.List(t.Context())
	storetest.Must(t, err)
	storetest.Equal(t, "the rooms", codes, []string{r.Code})
	cluster.Settle()
	p.wantNothingLost()
	wantNews(t, r, notices)
}

func TestARoomOnItsWayToAMasterWithNoSlotsIsFound(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	r := storetest.NewRoom(t, open(t, cluster)).Fill()
	move := cluster.BeginSlotMoveTo(r.Code, cluster.AddMaster())
	for more := true; more; {
		more = move.MoveKey()
	}
	codes, err := r.Store.List(t.Context())
	storetest.Must(t, err)
	storetest.Equal(t, "the rooms", codes, []string{r.Code})
	r.Commit(r.Next("at the new master"))
	r.Verify(r.Store)
}
