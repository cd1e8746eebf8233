package redis

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
)

// report logs whatever was not true at the last look.
func (g *guard) report(verdicts []verdict) {
	said := map[string]bool{}
	say := func(level slog.Level, message string, attributes ...any) {
		line := fmt.Sprintln(message, attributes)
		if said[line] = true; !g.said[line] {
			g.log.Log(context.Background(), level, message, attributes...)
		}
	}
	for _, v := range verdicts {
		g.reportReplicas(v, say)
		g.reportSettings(v, say)
	}
	g.said = said
}

type sayer = func(level slog.Level, message string, attributes ...any)

func (g *guard) reportReplicas(v verdict, say sayer) {
	// No replica follows a master that is down, and an admin who had them forgotten now would leave none to promote.
	if v.masterAway {
		return
	}
	master, named := v.shard.address, strings.Join(v.named, " ")
	if v.shard.unlisted != nil && g.fixed == nil {
		say(slog.LevelWarn, "cannot list Redis's replicas, so the last list stands", "master", master, "error", v.shard.unlisted.Error())
	}
	if v.replicas == 0 {
		if len(v.named) > 0 {
			say(slog.LevelWarn, "not waiting for Redis's replicas, so a failover can lose acknowledged changes", "master", master)
		}
		return
	}
	say(slog.LevelInfo, "each change waits for Redis's replicas", "master", master, "replicas", named, "needed", v.replicas)
	for _, address := range v.absent {
		// Until a failover ends, Sentinel lists the new master among the replicas too.
		if address != master {
			say(slog.LevelWarn, "a Redis replica is away or out of reach, and still counts; if it is retired, "+g.servers.howToForget(),
				"replica", address)
		}
	}
}

func (g *guard) reportSettings(v verdict, say sayer) {
	if v.refusal != nil {
		say(slog.LevelError, "Redis's settings have become unsafe", "error", v.refusal.Error())
	}
	// Pausing for a replica would save nothing, because its master has every write on disk.
	lossy, message := v.unsafeReplicas(), "a Redis replica has unsafe settings, so rooms will pause if it is promoted"
	if g.acceptLoss {
		lossy, message = append(v.unsafeMaster(), lossy...), "Redis can lose acknowledged changes, which --redis-accept-loss allows"
	}
	if len(lossy) > 0 {
		faults, commands := g.servers.describeUnsafe(lossy)
		say(slog.LevelWarn, message, "because", "it "+faults, "mend", commands)
	}
	unread := func(address string, settings []safeSetting) {
		if len(settings) > 0 && !g.acceptLoss {
			say(slog.LevelWarn, "could not read some of Redis's settings: make sure of them yourself",
				"server", address, "needed", asConfig(settings))
		}
	}
	unread(v.shard.address, v.master.unread)
	for place, found := range v.readings {
		if found.answered {
			unread(v.shard.replicas[place].address, found.unread)
		}
	}
	if v.shard.unlisted != nil && g.fixed != nil && !g.acceptLoss {
		say(slog.LevelWarn, "could not read the settings of Redis's replicas", "master", v.shard.address, "error", v.shard.unlisted.Error())
	}
}
