package redis

import (
	"crypto/sha1"
	"embed"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"gridroom/room/internal/store"
)

const (
	// turnLife is how long the first node in the writer queue may keep the others waiting.
	turnLife = 100 * time.Millisecond
	// noticeBytes is the most payload that a notice carries. Redis drops a
	// subscriber whose unread messages pile up, and all rooms share one.
	noticeBytes = 64 << 10
)

//go:embed lua/*.lua
var luaFiles embed.FS

// A script without flags is refused whole by a Redis that takes no writes.
var (
	commitScript  = newScript("", "room", "add", "queue", "judge", "commit")
	confirmScript = newScript("no-writes", "room", "queue", "judge", "confirm")
	fenceScript   = newScript("allow-oom", "room", "queue", "judge", "confirm")
	leaveScript   = newScript("allow-oom", "room", "queue", "leave")
	putScript     = newScript("", "room", "over", "add", "put")
	deleteScript  = newScript("allow-oom", "room", "over", "delete")
	familyScript  = newScript("allow-oom", "room", "family")
	existsScript  = newScript("no-writes", "exists")
	markScript    = newScript("allow-oom", "mark")
	syncScript    = newScript("", "room", "sync")
	readScript    = newScript("no-writes", "room", "read")
	salvageScript = newScript("no-writes", "room", "salvage")
	pingScript    = newScript("", "ping")
	rightsScript  = newScript("no-writes", "rights")
)

type script struct{ source, hash string }

// newScript joins Lua files, after the constants that they share with Go.
func newScript(flags string, files ...string) *script {
	var source strings.Builder
	source.WriteString("#!lua")
	if flags != "" {
		source.WriteString(" flags=" + flags)
	}
	fmt.Fprintf(&source, "\nlocal FORMAT, PAGE_BYTES, MAX_BATCH, MAX_RECEIPTS, MIN_HISTORY = %d, %d, %d, %d, %d\n",
		store.Format, store.PageBytes, store.MaxBatch, store.MaxReceipts, store.MinHistory)
	fmt.Fprintf(&source, "local PRESENCE_LIFE_MS, TURN_MS, NOTICE_BYTES = %d, %d, %d\n",
		store.PresenceLife.Milliseconds(), turnLife.Milliseconds(), noticeBytes)
	fmt.Fprintf(&source, "local COMMITTED, HEAD_MOVED, SEEN, BALLOTS_MOVED, NOT_YOUR_TURN = %d, %d, %d, %d, %d\n",
		store.Committed, store.HeadMoved, store.Seen, store.BallotsMoved, store.NotYourTurn)
	for _, name := range files {
		text, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source.Write(text)
	}
	hash := sha1.Sum([]byte(source.String()))
	return &script{source: source.String(), hash: hex.EncodeToString(hash[:])}
}

// scriptFailure matches what room.lua's fail raises. Servers add their own text.
var scriptFailure = regexp.MustCompile(`GRIDROOM (\w+) <([^>]*)>`)

var failureKinds = map[string]error{
	"missing": store.ErrNotFound,
	"exists":  store.ErrExists,
	"trimmed": store.ErrTrimmed,
	"newer":   store.ErrNewerFormat,
	"damaged": store.ErrCorrupt,
}

// translate gives an error from Redis its definite meaning, if it has one.
func translate(err error) error {
	if goredis.HasErrorPrefix(err, "WRONGTYPE") {
		return damaged("one of its keys has the wrong type")
	}
	match := scriptFailure.FindStringSubmatch(err.Error())
	switch {
	case match == nil || failureKinds[match[1]] == nil:
		return fmt.Errorf("redis: %w", err)
	case match[2] == "":
		return failureKinds[match[1]]
	}
	return fmt.Errorf("%w: %s", failureKinds[match[1]], match[2])
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", store.ErrCorrupt, fmt.Sprintf(format, args...))
}
