//go:build linux

package hostingtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// manualCommand finds the one command of docs/hosting.md that matches a pattern.
func manualCommand(t *testing.T, pattern string) string {
	t.Helper()
	found := allMatches("(?m)(?:^|`)("+pattern+")(?:$|`)", testkit.ReadFile(t, rig.Repository, "docs/hosting.md"))
	if len(found) != 1 {
		t.Fatalf("the manual has %q for %s", found, pattern)
	}
	return found[0]
}

// adminShell runs the manual's commands as they are written, with stand-ins for the programs that lead to gridroom.
// The stand-in for sync spares the rest of the tests a flush of the whole machine.
type adminShell struct {
	t   *testing.T
	dir string
	env []string
}

func (a adminShell) words(script string) []string {
	const standIns = `gridroom() { "$0" "$@"; }; docker() { shift 4; "$@"; }; sudo() { shift 2; "$@"; }; sync() { :; }; `
	return []string{"sh", "-c", standIns + strings.ReplaceAll(script, "/var/lib/gridroom", "data"), rig.Program(a.t)}
}

func (a adminShell) run(script string) string {
	a.t.Helper()
	return testkit.Run(a.t, a.dir, a.env, a.words(script)...)
}

func (a adminShell) wantFailure(script, reason string) {
	a.t.Helper()
	if said, err := testkit.Command(a.dir, a.env, a.words(script)...).CombinedOutput(); err == nil || !strings.Contains(string(said), reason) {
		a.t.Errorf("%s gave %v, and said %s", script, err, said)
	}
}

// backups returns the name and the text of each finished backup.
func (a adminShell) backups() string { return a.run("ls -l *.backup && cat *.backup") }

func TestComposeBacksUpAndRestoresWhileServing(t *testing.T) {
	t.Parallel()
	stack := newStack(t, "")
	redis, s := stack.startRedis(), stack.startServer("gridroom")
	admin := adminShell{t, t.TempDir(), stack.environment("gridroom")}
	backUp := manualCommand(t, `\(umask 077; docker .*`)
	room, host := rig.OpenRoom(t, s.Server, rig.Frogger)
	played := rig.Play(t, host, "a", "a")
	admin.run(backUp)
	named := strings.NewReplacer("FILE", strings.TrimSpace(admin.run("ls")), "CODE", room.Code)

	admin.run("gridroom rooms delete " + room.Code)
	_, err := host.Wait(testkit.Within(t), func(client.State) bool { return false })
	rig.WantRefusal(t, err, "ended", "")

	admin.run(named.Replace(manualCommand(t, `docker .* restore - --only CODE < FILE`)))
	admin.run("gridroom rooms delete " + room.Code)
	admin.run(named.Replace(manualCommand(t, `docker .* restore - < FILE`)))
	if list := admin.run("gridroom rooms list"); !strings.Contains(list, room.Code) {
		t.Errorf("the restored room is not listed:\n%s", list)
	}
	_, token, _ := strings.Cut(strings.TrimSpace(admin.run("gridroom rooms host-link "+room.Code)), "#host=")
	if seq := rig.Play(t, rig.Join(t, s.Server, room.Code, token), "d"); seq != played+1 {
		t.Errorf("change %d was followed by change %d", played, seq)
	}

	good := admin.backups()
	redis.Kill()
	if admin.wantFailure(backUp, "cannot use"); admin.backups() != good {
		t.Error("a backup that failed has changed the backups")
	}
}

func TestTheBackupForSystemdSparesTheLastOne(t *testing.T) {
	t.Parallel()
	admin := adminShell{t: t, dir: t.TempDir()}
	backUp, data := manualCommand(t, `\(umask 077; sudo .*`), filepath.Join(admin.dir, "data")
	s := rig.Serve(t, "--data", data)
	room, _ := rig.OpenRoom(t, s.Server, rig.Frogger)
	s.Kill()
	admin.run(backUp)
	good := admin.backups()
	if !strings.HasPrefix(good, "-rw-------") {
		t.Errorf("others can read %.80s", good)
	}

	s.Restart()
	if admin.wantFailure(backUp, "stop the server first"); admin.backups() != good {
		t.Error("a backup that failed has changed the backups")
	}
	s.Kill()
	testkit.Must(t, os.RemoveAll(data))
	admin.run(strings.Replace(manualCommand(t, `sudo -u .* restore .* < FILE`), "FILE", admin.run("ls *.backup"), 1))
	admin.run("gridroom rooms host-link --data data " + room.Code)
}

func TestABackupReplacesNoBetterOne(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	s, admin := rig.Serve(t, redistest.Flags(redis)...), adminShell{t, t.TempDir(), []string{"GRIDROOM_REDIS=" + redis.URL()}}
	admin.run("gridroom backup rooms.backup && gridroom backup rooms.backup") // Both are of no rooms.
	rig.OpenRoom(t, s.Server, rig.Frogger)
	lost, _ := rig.OpenRoom(t, s.Server, rig.Frogger)
	s.Kill()
	admin.run("gridroom backup rooms.backup")
	good := admin.backups()

	admin.wantFailure("gridroom backup rooms.backup --redis-prefix mistyped:", "the store has no rooms")
	redis.Do("del", "gridroom:{"+lost.Code+"}:snapshots")
	admin.wantFailure("gridroom backup rooms.backup", "goes to rooms.backup.incomplete")
	if admin.backups() != good {
		t.Error("the good backup was replaced")
	}
	if said := admin.run("gridroom restore rooms.backup.incomplete --redis-prefix new: 2>&1"); said != "restored 1 room\n" {
		t.Errorf("restoring the rest said %s", said)
	}
}
