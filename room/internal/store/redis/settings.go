package redis

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"regexp"
	"slices"
	"strings"

	goredis "github.com/redis/go-redis/v9"
)

// safeSetting is a value without which Redis can lose a write that it has confirmed.
type safeSetting struct {
	name, value string
	// otherwise says what a server does with any other value.
	otherwise string
}

var safeSettings = []safeSetting{
	{"appendonly", "yes", "keeps no append-only file"},
	{"appendfsync", "always", "does not sync each write"},
	{"no-appendfsync-on-rewrite", "no", "stops syncing while it saves"},
	{"maxmemory-policy", "noeviction", "evicts keys when it is full"},
}

var errUnsafe = errors.New("it can lose acknowledged changes")

// reading is what one server says of itself.
type reading struct {
	// answered is set by a refusal too, since that shows the server to be running.
	answered bool
	info     map[string]string
	// unsafe are the settings that it shows to be wrong, and unread those that it does not show.
	unsafe, unread []safeSetting
	// refusesTornFile is set if it would not have started on half a write.
	refusesTornFile bool
}

// readServer falls back on INFO, because hosted servers often forbid CONFIG.
func readServer(ctx context.Context, server *goredis.Client) reading {
	info, err := readInfo(ctx, server)
	if !isAnswer(err) {
		return reading{unread: safeSettings}
	}
	ask := []any{"config", "get", "aof-load-truncated"}
	for _, setting := range safeSettings {
		ask = append(ask, setting.name)
	}
	config := goredis.NewMapStringStringCmd(ctx, ask...)
	if !isAnswer(server.Process(ctx, config)) {
		return reading{unread: safeSettings}
	}
	shown := map[string]string{"maxmemory-policy": info["maxmemory_policy"]}
	// A replica turns its append-only file off while it takes a copy of its master.
	if info["master_link_status"] != "down" {
		shown["appendonly"] = map[string]string{"0": "no", "1": "yes"}[info["aof_enabled"]]
	}
	maps.Copy(shown, config.Val())
	found := reading{answered: true, info: info, refusesTornFile: shown["aof-load-truncated"] == "no"}
	for _, setting := range safeSettings {
		if value := shown[setting.name]; value == "" {
			found.unread = append(found.unread, setting)
		} else if value != setting.value {
			found.unsafe = append(found.unsafe, setting)
		}
	}
	return found
}

func isAnswer(err error) bool {
	_, refused := errors.AsType[goredis.Error](err)
	return err == nil || refused
}

// follows reports whether a listed replica should be getting each write now. One that has just
// been promoted has no link to speak of, and still counts: that is what stops its old master.
func (r reading) follows(listed replica) bool {
	link, known := r.info["master_link_status"]
	return link == "up" || !known && r.answered && listed.linked
}

// attachedReplica matches a master's line for a replica that has answered in the last 3 s.
var attachedReplica = regexp.MustCompile(`^ip=([^,]*),port=(\d+),state=online,offset=\d+,lag=[0-2]\b`)

// attached returns the addresses of the replicas that a master is feeding.
func (r reading) attached() (addresses []string) {
	for _, line := range r.info {
		if match := attachedReplica.FindStringSubmatch(line); match != nil {
			addresses = append(addresses, net.JoinHostPort(match[1], match[2]))
		}
	}
	slices.Sort(addresses)
	return addresses
}

func asConfig(settings []safeSetting) string {
	var words []string
	for _, setting := range settings {
		words = append(words, setting.name, setting.value)
	}
	return strings.Join(words, " ")
}

// unsafeServer is a server that shows some settings to be wrong.
type unsafeServer struct {
	address  string
	settings []safeSetting
}

// describeUnsafe says what is wrong, and gives the shell commands that mend it. They change the
// running server, because one that is restarted with a new append-only file starts empty.
func (s *servers) describeUnsafe(found []unsafeServer) (faults, commands string) {
	var all, lines []string
	for _, setting := range safeSettings {
		if slices.ContainsFunc(found, func(server unsafeServer) bool { return slices.Contains(server.settings, setting) }) {
			all = append(all, setting.otherwise)
		}
	}
	for _, server := range found {
		line := "redis-cli"
		if host, port, err := net.SplitHostPort(server.address); err == nil {
			line += " -h " + host + " -p " + port
		} else if server.address != "" {
			line += " -s " + server.address
		}
		if s.direct.TLSConfig != nil {
			line += " --tls"
		}
		lines = append(lines, line+" CONFIG SET "+asConfig(server.settings))
	}
	return strings.Join(all, " and "), strings.Join(lines, "; ")
}

// refuseUnsafe ends with the commands, so that they are easy to copy.
func (s *servers) refuseUnsafe(found []unsafeServer) error {
	faults, commands := s.describeUnsafe(found)
	return fmt.Errorf("%w, because it %s. To accept that, give --redis-accept-loss or set "+
		"GRIDROOM_REDIS_ACCEPT_LOSS=true. To mend it, run this and then put the same in its configuration: %s", errUnsafe, faults, commands)
}
