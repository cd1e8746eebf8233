package redis

import (
	"regexp"
	"strconv"

	goredis "github.com/redis/go-redis/v9"
)

// When a power cut tears its last write, Redis 7 starts without that write but leaves the first
// half of it in the append-only file. At the restart after that it replays the half, which takes
// the place of a change that has been acknowledged since. A file that is written afresh is rid of it.

// holdsRooms matches INFO's line for a database with more keys than the mark of the format.
var holdsRooms = regexp.MustCompile(`^keys=([2-9]|\d\d+),`)

// mayHoldTornWrite is asked when a master is first seen after it has started.
func (r reading) mayHoldTornWrite(database string) bool {
	return r.info["aof_enabled"] == "1" && r.info["aof_rewrites"] == "0" && !r.refusesTornFile && holdsRooms.MatchString(r.info[database])
}

// runRewrites deals with each master once for every time that it starts.
func (s *redisStore) runRewrites() {
	done, database := map[string]bool{}, "db"+strconv.Itoa(s.servers.database)
	for ; s.running.Err() == nil; sleep(s.running, lookInterval) {
		for _, v := range *s.guard.verdicts.Load() {
			if run := v.master.info["run_id"]; !done[run] && v.master.info["loading"] == "0" {
				done[run] = !v.master.mayHoldTornWrite(database) || s.rewrite(v.shard)
			}
		}
	}
}

// rewrite reports whether there is nothing more to try. Its own write comes first, and ends the
// half-written transaction: Redis would not start on a file that is left open and is not its last.
func (s *redisStore) rewrite(on shard) (settled bool) {
	if s.Ping(s.running) != nil {
		return false
	}
	err := on.master.BgRewriteAOF(s.running).Err()
	if goredis.IsPermissionError(err) || goredis.HasErrorPrefix(err, "unknown command") {
		s.options.Log.Warn("Redis will not rewrite its append-only file, where a power cut can leave half a write: "+
			"give its user +bgrewriteaof, or set aof-load-truncated no", "server", on.address)
		return true
	}
	return err == nil
}
