//go:build linux

package hostingtest

import (
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
	"gridroom/room/testkit/redistest"
)

// launch starts a server that may refuse to serve.
func launch(t *testing.T, storeFlags []string, flags ...string) *testkit.Process {
	words := slices.Concat([]string{rig.Program(t), "serve", "--listen", "127.0.0.1:0"}, storeFlags, flags)
	return testkit.Start(t, t.TempDir(), nil, words...)
}

func TestAStoreKeepsItsNeedOfACreateKey(t *testing.T) {
	t.Parallel()
	rig.OnBothStores(t, func(t *testing.T, store []string) {
		rig.Serving(t, launch(t, store, "--create-key", "staffroom")).Kill()
		refused := launch(t, store)
		wantExit(t, refused, "missing .env", "GRIDROOM_NO_CREATE_KEY=true")
		if refused.Stdout.String() != "" {
			t.Errorf("it served first: %s", refused.Stdout)
		}
		wantExit(t, launch(t, store, "--create-key", "staffroom", "--no-create-key"), "delete the GRIDROOM_NO_CREATE_KEY line")
		rig.Serving(t, launch(t, store, "--create-key", "another")).Kill()

		// The admin need say it only once.
		for _, flags := range [][]string{{"--no-create-key"}, nil} {
			s := rig.Serving(t, launch(t, store, flags...))
			rig.OpenRoom(t, s.Server, rig.Frogger)
			s.Kill()
		}
	})
}

func TestACreateKeyIsNotedByARedisThatRefusesWrites(t *testing.T) {
	t.Parallel()
	t.Run("full", func(t *testing.T) {
		t.Parallel()
		redis := redistest.Start(t)
		redis.FillMemory()
		rig.Serving(t, launch(t, redistest.Flags(redis), "--create-key", "staffroom")).Kill()
		wantExit(t, launch(t, redistest.Flags(redis)), "missing .env")
	})
	t.Run("read-only, with a node that has no key", func(t *testing.T) {
		t.Parallel()
		redis := redistest.Start(t)
		open := rig.Serving(t, launch(t, redistest.Flags(redis)))
		undo := redis.MakeReadOnly()
		rig.Serving(t, launch(t, redistest.Flags(redis), "--create-key", "staffroom")).AwaitLog("has yet to note")
		undo()
		wantExit(t, open.Process, "missing .env")
		if kept := redis.Do("get", "gridroom:keyed"); kept != "" {
			t.Errorf("the mark holds %q", kept)
		}
	})
}

func TestComposeDoesNotLoseTheCreateKey(t *testing.T) {
	t.Parallel()
	stack := newStack(t, "")
	stack.startRedis()
	up := func(dotEnv string) *testkit.Process {
		stack.services = composeServices(t, dotEnv)
		return testkit.Start(t, t.TempDir(), stack.environment("gridroom"), rig.Program(t), "serve")
	}
	wantExit(t, up("GRIDROOM_CREATE_KEY=$ecret\n"), "single quotes", "delete the GRIDROOM_CREATE_KEY line")
	rig.Serving(t, up("GRIDROOM_CREATE_KEY='$ecret'\n")).Kill()
	wantExit(t, up(""), "missing .env")
	s := rig.Serving(t, up("GRIDROOM_NO_CREATE_KEY=true\n"))
	if info, err := rig.Get(testkit.Within(t), s.HTTPClient, s.URL+"/api/info"); !strings.Contains(info, `"create_key_required":false`) {
		t.Errorf("the server says %s, %v", info, err)
	}
}
