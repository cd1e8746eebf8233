//go:build linux

package hostingtest

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// playedVolume is Compose's volume after a room has had three moves, and a fourth
// that is the last thing in the append-only file.
type playedVolume struct {
	*stack
	room client.Room
	// before is the file up to the fourth move, which is last.
	before, last []byte
}

const (
	multi = "*1\r\n$5\r\nMULTI\r\n"
	exec1 = "*1\r\n$4\r\nEXEC\r\n"
	// sector is the least that a disk can lose.
	sector = 512
)

func playOnVolume(t *testing.T) *playedVolume {
	v := &playedVolume{stack: newStack(t, "")}
	redis, s := v.startRedis(), v.startServer("gridroom")
	room, host := rig.OpenRoom(t, s.Server, client.RoomSetup{Game: "frogger"})
	rig.Play(t, host, "a", "a", "d", "d")
	redis.Kill()
	s.Kill()
	file := []byte(testkit.ReadFile(t, v.logPath()))
	start := bytes.LastIndex(file[:bytes.LastIndex(file, []byte("XADD"))], []byte(multi))
	v.room, v.before = room, file[:start]
	v.last = file[start:][:bytes.Index(file[start:], []byte(exec1))+len(exec1)]
	return v
}

func (v *playedVolume) logPath() string {
	return filepath.Join(v.volume, "appendonlydir", "appendonly.aof.1.incr.aof")
}

func (v *playedVolume) write(parts ...[]byte) {
	testkit.Must(v.t, os.WriteFile(v.logPath(), slices.Concat(parts...), 0o600))
}

func (v *playedVolume) admin(words ...string) string {
	return testkit.Run(v.t, "", v.environment("gridroom"), append([]string{rig.Program(v.t)}, words...)...)
}

func (v *playedVolume) wantChanges(what string, changes int) {
	v.t.Helper()
	if list := v.admin("rooms", "list"); len(strings.Fields(list)) < 10 || strings.Fields(list)[9] != strconv.Itoa(changes) {
		v.t.Errorf("%s: wanted %d changes in\n%s", what, changes, list)
	}
}

func TestComposeHealsATornLastWrite(t *testing.T) {
	t.Parallel()
	v := playOnVolume(t)
	var torn [][]byte
	for _, cut := range []int{1, 2, 5, 14, 20, 100, len(v.last) / 2, len(v.last) - len(multi), len(v.last) - 3, len(v.last)} {
		torn = append(torn, v.last[:len(v.last)-cut])
	}
	// A student's records are packed, and so may hold any byte.
	torn = append(torn, []byte(multi+"*3\r\n$3\r\nSET\r\n$1\r\nx\r\n$9\r\n\x01\x00\xff\n*1\r\n\x00\r\n*1\r"))
	for _, start := range torn {
		for _, tail := range [][]byte{nil, make([]byte, 4096)} {
			if tail != nil && (len(v.before)+len(start))%sector == 0 {
				continue // Such zeros are left alone.
			}
			v.write(v.before, start, tail)
			redis := v.startRedis()
			if healed := testkit.ReadFile(t, v.logPath()); healed != string(v.before) {
				t.Errorf("after %q and %d zeros, the file has %d bytes, not %d:\n%s", start, len(tail), len(healed), len(v.before), redis.Stderr)
			}
			redis.Kill()
		}
	}

	// The harm of a half-kept write shows only after more moves and another start.
	v.write(v.before, v.last[:len(v.last)-20])
	redis, s := v.startRedis(), v.startServer("gridroom")
	rig.Play(t, rig.Join(t, s.Server, v.room.Code, v.room.Token), "a", "d", "a")
	redis.Kill()
	v.startRedis()
	v.wantChanges("after more moves", 6)
}

func TestComposeLeavesOtherDamageAlone(t *testing.T) {
	t.Parallel()
	v := playOnVolume(t)
	wiped := func(from, to int) []byte {
		file := slices.Concat(v.before, v.last)
		clear(file[from:to])
		return file
	}
	single, end := []byte("*2\r\n$3\r\nDEL\r\n$1\r\nx\r\n"), len(v.before)+len(v.last)
	for name, file := range map[string][]byte{
		"nothing but zeros":          wiped(0, end),
		"a lost last sector":         wiped((end-100)/sector*sector, end),
		"more zeros than a block":    append(wiped(len(v.before), end), make([]byte, 4096)...),
		"nothing but noise":          bytes.Repeat([]byte{0xff}, end),
		"text over the last move":    slices.Concat(v.before, bytes.Repeat([]byte("text\r\n"), 200)),
		"noise from within it":       slices.Concat(v.before, v.last[:len(v.last)/2], bytes.Repeat([]byte{0xff}, 2000)),
		"zeros near the start":       wiped(10, 1000),
		"zeros in the last move":     wiped(len(v.before)+5, len(v.before)+100),
		"zeros, then a lone command": append(wiped(end-100, end), single...),
		"a length that runs past the end": slices.Concat(v.before,
			bytes.Replace(v.last, []byte("$4\r\nXADD"), []byte("$9999\r\nXADD"), 1), single),
	} {
		v.write(file)
		redis := v.launchRedis()
		if redis.Wait() == 0 || !strings.Contains(redis.Stderr.String(), "If Redis does not start") {
			t.Errorf("%s: Redis said\n%s%s", name, redis.Stderr, redis.Stdout)
		}
		if testkit.ReadFile(t, v.logPath()) != string(file) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}

// The first release's Redis took dumps, and kept the first half of a torn write.
func TestComposeOpensAnOlderVolume(t *testing.T) {
	t.Parallel()
	v := playOnVolume(t)
	dump := filepath.Join(v.volume, "dump.rdb")
	testkit.Must(t, os.WriteFile(dump, []byte("a deleted room"), 0o600))
	// The half has the move's entry, and ends just before the command that would set the room's seq.
	untilSeq := v.last[:bytes.LastIndex(v.last, []byte("$3\r\nseq\r\n"))]
	half := v.last[:bytes.LastIndex(untilSeq, []byte("\r\n*"))+len("\r\n")]
	for name, tail := range map[string][]byte{"sound at the end": nil, "torn again": v.last[:100]} {
		v.write(v.before, half, v.last, tail)
		redis := v.startRedis()
		redis.AwaitLog("gridroom rooms repair")
		v.wantChanges(name, 4)
		redis.Stop(syscall.SIGTERM)
		if _, err := os.Stat(dump); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: there is still a dump", name)
		}
	}
}
