package redis

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// lookInterval is how often the guard looks at every server.
const lookInterval = time.Second

// guard decides on what terms each master's word that it has a write may be trusted. It looks
// again all the time, because replicas come and go, settings change, and masters are replaced.
//
// A write needs a majority of its shard's servers, and also every replica that is following the
// master. A majority alone is not enough, since Sentinel promotes one replica while the others
// still follow the old master, and would go on confirming writes that the new one never gets.
type guard struct {
	servers *servers
	log     *slog.Logger
	// fixed, if set, is the number of replicas that the admin has asked for.
	fixed      *int
	acceptLoss bool

	// verdicts is by each master's client's address. A stored map is never changed.
	verdicts atomic.Pointer[map[string]verdict]

	// The rest belong to whoever is looking: first Open, and then run.
	probes map[string]*goredis.Client
	// said holds the last look's lines in the log, so that only news is logged.
	said map[string]bool
}

// terms are what a write to one master must meet.
type terms struct {
	// refusal, if set, is why nothing may be written.
	refusal error
	// replicas is how many must confirm a write, and advice is for when they do not.
	replicas int
	advice   string
}

// verdict is one look at one shard.
type verdict struct {
	terms
	shard shard
	// master is the last reading that the master answered, and readings are the replicas', in their order.
	master   reading
	readings []reading
	// masterAway is set if the master did not answer this look.
	masterAway bool
	// named are the replicas that count, and absent those of them that are not following the master.
	named, absent []string
	// fed stands in for the topology that a standalone master lacks.
	fed fedReplicas
}

func newGuard(servers *servers, config Config, log *slog.Logger) *guard {
	g := &guard{servers: servers, log: log, fixed: config.WaitReplicas, acceptLoss: config.AcceptLoss}
	g.verdicts.Store(&map[string]verdict{})
	return g
}

// termsOf holds a master that has not been looked at yet to the most that any other needs.
func (g *guard) termsOf(master *goredis.Client) terms {
	if known, is := (*g.verdicts.Load())[master.Options().Addr]; is {
		return known.terms
	}
	return terms{replicas: g.mostReplicas()}
}

func (g *guard) mostReplicas() (most int) {
	for _, known := range *g.verdicts.Load() {
		most = max(most, known.replicas)
	}
	return most
}

// admit takes the first look, and refuses a Redis whose word could not be trusted.
func (g *guard) admit(ctx context.Context) error {
	verdicts, err := g.look(ctx)
	if err != nil {
		return err
	}
	var unsafe []unsafeServer
	for _, v := range verdicts {
		if !v.master.answered {
			return fmt.Errorf("%s did not say what its settings are", v.shard.address)
		}
		if v.shard.unlisted != nil && g.fixed == nil {
			return fmt.Errorf("gridroom must count its replicas, unless --redis-wait-replicas gives a number, but %w", v.shard.unlisted)
		}
		unsafe = slices.Concat(unsafe, v.unsafeMaster(), v.unsafeReplicas())
	}
	if len(unsafe) > 0 && !g.acceptLoss {
		return g.servers.refuseUnsafe(unsafe)
	}
	g.report(verdicts)
	return nil
}

// run keeps the last terms for as long as Redis cannot be looked at.
func (g *guard) run(ctx context.Context) {
	defer g.closeProbes()
	for sleep(ctx, lookInterval); ctx.Err() == nil; sleep(ctx, lookInterval) {
		if verdicts, err := g.look(ctx); err == nil && ctx.Err() == nil {
			g.report(verdicts)
		}
	}
}

func (g *guard) look(ctx context.Context) ([]verdict, error) {
	shards, err := g.servers.shards(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(shards, func(a, b shard) int { return cmp.Compare(a.address, b.address) })
	earlier, verdicts := *g.verdicts.Load(), make([]verdict, len(shards))
	for i, found := range shards {
		v := earlier[found.master.Options().Addr]
		if found.unlisted != nil {
			found.address, found.replicas = cmp.Or(found.address, v.shard.address), slices.Clone(v.shard.replicas)
		}
		slices.SortFunc(found.replicas, func(a, b replica) int { return cmp.Compare(a.address, b.address) })
		verdicts[i] = verdict{shard: found, master: v.master, fed: v.fed}
	}
	g.readAll(ctx, verdicts)
	latest := map[string]verdict{}
	for i := range verdicts {
		g.judge(&verdicts[i])
		latest[verdicts[i].shard.master.Options().Addr] = verdicts[i]
	}
	g.verdicts.Store(&latest)
	return verdicts, nil
}

// readAll asks every server at once, and gives a replica as long as a write would wait for it.
func (g *guard) readAll(ctx context.Context, verdicts []verdict) {
	briefly, cancel := context.WithTimeout(ctx, replicaWait(g.servers.direct.ReadTimeout))
	defer cancel()
	var asking sync.WaitGroup
	probes := map[string]*goredis.Client{}
	for i := range verdicts {
		v := &verdicts[i]
		asking.Go(func() {
			now := readServer(ctx, v.shard.master)
			if v.masterAway = !now.answered; now.answered || !v.master.answered {
				v.master = now
			}
		})
		v.readings = make([]reading, len(v.shard.replicas))
		for place, listed := range v.shard.replicas {
			probe := cmp.Or(probes[listed.address], g.probes[listed.address])
			if probe == nil {
				probe = g.servers.connect(listed.address)
			}
			probes[listed.address] = probe
			asking.Go(func() { v.readings[place] = readServer(briefly, probe) })
		}
	}
	asking.Wait()
	maps.DeleteFunc(g.probes, func(address string, _ *goredis.Client) bool { return probes[address] != nil })
	g.closeProbes()
	g.probes = probes
}

func (g *guard) closeProbes() {
	for _, probe := range g.probes {
		_ = probe.Close()
	}
}

// judge sets a verdict's terms from its readings.
func (g *guard) judge(v *verdict) {
	for place, listed := range v.shard.replicas {
		v.named = append(v.named, listed.address)
		if !v.readings[place].follows(listed) {
			v.absent = append(v.absent, listed.address)
		}
	}
	attached := v.master.attached()
	if g.servers.isStandalone() {
		v.fed.note(v.master.info["run_id"], attached)
		v.named = v.fed.most
		v.absent = slices.DeleteFunc(slices.Clone(v.named), func(address string) bool { return slices.Contains(attached, address) })
	} else if len(attached) > len(v.named) {
		// A topology may not know of a replica yet, as after SENTINEL RESET.
		v.named, v.absent = attached, nil
	}
	// The master is one of the majority.
	v.replicas = max((len(v.named)+1)/2, len(v.named)-len(v.absent), len(attached))
	if g.fixed != nil {
		v.replicas = *g.fixed
	} else if v.shard.unlisted != nil && len(v.shard.replicas) == 0 {
		v.replicas = max(v.replicas, g.mostReplicas())
	}
	if len(v.absent) > 0 {
		v.advice = fmt.Sprintf(" (bring back %s, or if it is retired, %s)", strings.Join(v.absent, " or "), g.servers.howToForget())
	}
	if unsafe := v.unsafeMaster(); len(unsafe) > 0 && !g.acceptLoss {
		v.refusal = fmt.Errorf("nothing is written to Redis while %w", g.servers.refuseUnsafe(unsafe))
	}
}

func (v verdict) unsafeMaster() []unsafeServer {
	if len(v.master.unsafe) == 0 {
		return nil
	}
	return []unsafeServer{{v.shard.address, v.master.unsafe}}
}

// unsafeReplicas leaves out any that Sentinel may never promote.
func (v verdict) unsafeReplicas() (unsafe []unsafeServer) {
	for place, found := range v.readings {
		if len(found.unsafe) > 0 && found.info["slave_priority"] != "0" {
			unsafe = append(unsafe, unsafeServer{v.shard.replicas[place].address, found.unsafe})
		}
	}
	return unsafe
}
