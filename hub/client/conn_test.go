package client_test

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"gridroom/hub/client"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func never(client.State) bool { return false }

func TestAViewerFollowsThePlayer(t *testing.T) {
	f := newFixture(t)
	host, viewer := f.host(), f.join(client.Identity{Name: "Ada"})
	seq, err := host.Command(f.ctx, "d")
	f.must(err)
	if state, _ := host.State(); seq != 1 || state.Seq != 1 {
		t.Fatalf("the ack is for change %d and the state at %d, want 1", seq, state.Seq)
	}
	state := f.agrees(viewer, 1)
	if state.Pieces["player"] != (client.Piece{Glyph: "P", Col: 1}) || state.Rows[1] != ".###." || state.Stats["turns"] != 1.0 || state.Seat.ID != host.ID() {
		t.Errorf("the viewer sees %+v", state)
	}

	f.ask(viewer, "take_seat", nil)
	if state = f.agrees(viewer, f.ask(host, "leave_seat", nil)); state.Seat != (client.Member{ID: viewer.ID(), Name: "Ada"}) {
		t.Errorf("the seat holds %+v", state.Seat)
	}
	if again := f.join(client.Identity{Token: viewer.Token()}); again.ID() != viewer.ID() {
		t.Errorf("a token of %s joined as %s", viewer.ID(), again.ID())
	}
}

func TestRefusalsCarryTheirCodeAndLeaveTheLinkUp(t *testing.T) {
	f := newFixture(t)
	host, viewer := f.host(), f.join(client.Identity{})
	_, err := host.Command(f.ctx, "w")
	f.refused(err, "refused")
	_, err = viewer.Command(f.ctx, "d")
	f.refused(err, "forbidden")
	_, err = host.Request(f.ctx, "dance", nil)
	f.refused(err, "bad_request")
	if drops := host.Reconnects() + viewer.Reconnects(); drops != 0 {
		t.Errorf("%d links dropped", drops)
	}

	_, err = f.CreateRoom(f.ctx, client.RoomSetup{Game: "survival", Level: "?"})
	f.refused(err, "bad_request")
	f.refused(f.DeleteRoom(f.ctx, f.Code, viewer.Token()), "forbidden")
	_, err = f.Join(f.ctx, f.Code, client.Identity{Token: "forged"})
	f.refused(err, "bad_token")
	_, err = f.Join(f.ctx, "BCDFGH", client.Identity{})
	f.refused(err, "not_found")
	f.ask(host, "configure", map[string]any{"settings": map[string]any{"locked": true}})
	_, err = f.Join(f.ctx, f.Code, client.Identity{})
	f.refused(err, "locked")
}

func TestAMoveAppliesOnceWhereverTheLinkIsCut(t *testing.T) {
	f := newFixture(t)
	host := f.host()
	for i, fault := range []*atomic.Bool{&f.network.loseWrite, &f.network.loseAck} {
		fault.Store(true)
		seq, err := host.Command(f.ctx, "d")
		f.must(err)
		if state := f.agrees(host, int64(i+1)); seq != state.Seq || state.Pieces["player"].Col != i+1 || host.Reconnects() != i+1 {
			t.Fatalf("move %d was change %d, after %d reconnects: %s", i+1, seq, host.Reconnects(), state.JSON)
		}
	}
}

func TestMembersCarryOnAfterARestart(t *testing.T) {
	f := newFixture(t)
	host, viewer := f.host(), f.join(client.Identity{})
	id := viewer.ID()
	f.restart()
	seq, err := host.Command(f.ctx, "s")
	f.must(err)
	if f.agrees(viewer, seq); seq != 1 || viewer.ID() != id || viewer.Reconnects() != 1 {
		t.Errorf("at change %d, %s came back as %s after %d reconnects", seq, id, viewer.ID(), viewer.Reconnects())
	}
}

func TestConcurrentRequestsEachGetTheirOwnAnswer(t *testing.T) {
	f := newFixture(t)
	host := f.host()
	var callers sync.WaitGroup
	var seqs sync.Map
	for i := range 40 {
		callers.Go(func() {
			seq, err := host.Request(f.ctx, "configure", map[string]any{"settings": map[string]any{"title": strings.Repeat("a", i+1)}})
			if _, twice := seqs.LoadOrStore(seq, i); twice || err != nil {
				t.Errorf("request %d got change %d (%v)", i, seq, err)
			}
		})
	}
	callers.Wait()
	f.agrees(host, 40)
}

func TestAMemberWhoIsTurnedAwayDoesNotReturn(t *testing.T) {
	f := newFixture(t)
	host, viewer := f.host(), f.join(client.Identity{})
	gone := func(conn *client.Conn, code string, do func()) {
		t.Helper()
		do()
		dials := f.network.dials.Load()
		state, err := conn.Wait(f.ctx, never)
		f.refused(err, code)
		_, err = conn.Request(f.ctx, "take_seat", nil)
		f.refused(err, code)
		if state.Game != "survival" || f.network.dials.Load() != dials || conn.Reconnects() != 0 {
			t.Errorf("after %s: %d more dials, %d reconnects and the state %s", code, f.network.dials.Load()-dials, conn.Reconnects(), state.JSON)
		}
	}
	gone(viewer, "removed", func() { f.ask(host, "remove", map[string]any{"member": viewer.ID()}) })
	gone(host, "ended", func() { f.must(f.DeleteRoom(f.ctx, f.Code, f.Token)) })
}

func TestAnOversizeRequestIsNotResent(t *testing.T) {
	f := newFixture(t)
	viewer := f.join(client.Identity{})
	_, err := viewer.Request(f.ctx, "set_name", map[string]any{"name": strings.Repeat("a", 5000)})
	f.refused(err, "too_large")
	f.agrees(viewer, f.ask(viewer, "take_seat", nil))
}

func TestWaitingEndsWithTheContextOrTheConnection(t *testing.T) {
	f := newFixture(t)
	host := f.host()
	cancelled, cancel := context.WithCancel(f.ctx)
	cancel()
	if _, err := host.Command(cancelled, "d"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled command returned %v", err)
	}
	if _, err := host.WaitSeq(cancelled, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled wait returned %v", err)
	}
	f.agrees(host, 0)
	go host.Close()
	if _, err := host.Wait(f.ctx, never); !errors.Is(err, net.ErrClosed) {
		t.Errorf("a wait on a closed connection returned %v", err)
	}
}
