package redistest

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridroom/room/testkit"
)

// DumpKeys returns every key as the commands that rebuild it, one to a line, each
// word a quoted Go string. Unlike an RDB file, that can be read in a diff and
// loads into any version of Redis or Valkey. Expiry times are left out.
func (s *Server) DumpKeys() []byte {
	s.t.Helper()
	keys, err := s.admin.Keys(context.Background(), "*").Result()
	testkit.Must(s.t, err)
	slices.Sort(keys)
	var dump []byte
	for _, key := range keys {
		for _, command := range s.rebuild(key) {
			for _, word := range command {
				dump = append(strconv.AppendQuote(dump, word), ' ')
			}
			dump[len(dump)-1] = '\n'
		}
	}
	return dump
}

func (s *Server) rebuild(key string) (commands [][]string) {
	s.t.Helper()
	switch kind := s.Do("type", key); kind {
	case "string":
		return [][]string{{"SET", key, s.Do("get", key).(string)}}
	case "hash":
		fields, err := s.admin.HGetAll(context.Background(), key).Result()
		testkit.Must(s.t, err)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			commands = append(commands, []string{"HSET", key, name, fields[name]})
		}
	case "stream":
		// The raw reply keeps the order of an item's fields.
		for _, item := range s.Do("xrange", key, "-", "+").([]any) {
			command := []string{"XADD", key, item.([]any)[0].(string)}
			for _, word := range item.([]any)[1].([]any) {
				command = append(command, word.(string))
			}
			commands = append(commands, command)
		}
		if commands == nil {
			return [][]string{{"XADD", key, "MAXLEN", "0", "0-1", "id", ""}}
		}
	default:
		s.t.Fatalf("cannot dump %s, a %s", key, kind)
	}
	return commands
}

// LoadKeys runs the commands of a dump. The keys get no expiry time.
func (s *Server) LoadKeys(dump []byte) {
	s.t.Helper()
	pipe := s.admin.Pipeline()
	for line := range bytes.Lines(dump) {
		var command []any
		for rest := strings.TrimSpace(string(line)); rest != ""; {
			quoted, err := strconv.QuotedPrefix(rest)
			testkit.Must(s.t, err)
			word, err := strconv.Unquote(quoted)
			testkit.Must(s.t, err)
			command, rest = append(command, word), strings.TrimSpace(rest[len(quoted):])
		}
		pipe.Do(context.Background(), command...)
	}
	_, err := pipe.Exec(context.Background())
	testkit.Must(s.t, err)
}
