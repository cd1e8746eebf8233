package replica

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules/lessons"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// A breakout room reads its class's latest frame, and the class only wakes it. A
// group may wait for its class's goroutine, so a class never waits for a group's.

// groupLinks is a class's side: the groups to wake. It is safe for concurrent use.
type groupLinks struct {
	// ended is set once the class's replica has.
	ended atomic.Pointer[protocol.Error]

	mu      sync.Mutex
	inboxes map[*inbox]bool
}

func (g *groupLinks) classChanged(before, now *model.State) {
	if now.Breakout.ID != 0 && !model.SameForGroups(before, now) {
		g.wake()
	}
}

func (g *groupLinks) classEnded(why *protocol.Error) {
	g.ended.Store(why)
	g.wake()
}

func (g *groupLinks) wake() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for group := range g.inboxes {
		group.ring()
	}
}

var errShareSpent = protocol.Errorf(protocol.Full, "this class's groups have used their share of the server's storage: a host can call the class back, and the admin can raise the limit")

// classLink is a group's side. It is zero in any other room.
type classLink struct {
	held Held
	// state is the class's as last seen.
	state *model.State
}

func (c *classLink) join(pool *Pool, class string, group *inbox) (refusal *protocol.Error) {
	if c.held, refusal = pool.Hold(identity.Code{Room: class}); refusal != nil {
		return refusal
	}
	links := &c.held.groups
	links.mu.Lock()
	put(&links.inboxes, group, true)
	links.mu.Unlock()
	// A stale class would turn its new groups away for good.
	if refusal = c.confirm(); refusal == nil {
		c.state = c.held.Frame().State
	}
	return refusal
}

// confirm makes the class's frame no older than any change acknowledged so far, or says why it cannot.
func (c *classLink) confirm() *protocol.Error {
	return c.held.call(func(confirmed bool) *protocol.Error {
		if !confirmed {
			return failure.Unavailable
		}
		return nil
	})
}

// follow takes in the class's latest state. It reports whether that matters to
// the group, and why the class has ended if it has.
func (c *classLink) follow(room *model.State, confirm bool) (matters bool, ended *protocol.Error) {
	if c.held.Replica == nil {
		return false, nil
	}
	if confirm && c.held.Frame().Writable && c.confirm() == failure.NoRoom {
		return false, failure.Ended
	}
	before := c.state
	c.state = c.held.Frame().State
	if c.state != before {
		owner := room.Owner()
		matters = !model.SameForGroups(before, c.state) || before.Students[owner] != c.state.Students[owner]
	}
	return matters, c.held.groups.ended.Load()
}

const (
	// largeBoard is the number of cells from which a whole board takes milliseconds to handle.
	largeBoard = 64 * 64
	// The place rests for as long as it was held, up to maxBoardRest, which leaves others half of the store's time.
	maxBoardRest = 10 * time.Millisecond
	// maxBoardWait keeps a slow store from holding a class's groups up one after another.
	maxBoardWait = 2 * time.Second
)

func isLarge(position engine.State) bool {
	return position.Height() > 0 && position.Height()*position.Width() >= largeBoard
}

// waitToHandleBoard makes a class's groups handle large boards one at a time. All
// at once, they would fill the cores and the store's next write, and other rooms would wait.
func (c *classLink) waitToHandleBoard() (done func()) {
	if c.state == nil || !isLarge(c.state.BreakoutStart) {
		return func() {}
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxBoardWait)
	defer cancel()
	release, err := c.held.pool.largeBoards.Take(ctx, c.held.code.Room, false)
	if err != nil {
		return func() {}
	}
	return release
}

func (c *classLink) leave(group *inbox) {
	if c.held.Replica == nil {
		return
	}
	links := &c.held.groups
	links.mu.Lock()
	delete(links.inboxes, group)
	links.mu.Unlock()
	c.held.Release()
}

// createGroupRoom stores a breakout room on its first use, on whichever node that is.
func createGroupRoom(ctx context.Context, env *Env, class *model.State, code identity.Code) error {
	first := lessons.NewRoom(class, code, env.Clock.Read().Wall)
	if first == nil {
		return store.ErrNotFound
	}
	if env.Usage.Space() == 0 {
		return failure.NoSpace
	}
	if err := env.Create(ctx, code.String(), first); !errors.Is(err, store.ErrExists) {
		return err
	}
	return nil
}

// replaceStray starts a stray room afresh, unless it has changed or the class, asked once more, owns it after all.
// It never overwrites a student's homework, which a repair can give back to them.
func (c *classLink) replaceStray(ctx context.Context, env *Env, stray model.Revision, code identity.Code) error {
	if refusal := c.confirm(); refusal != nil {
		return refusal
	}
	c.state = c.held.Frame().State
	first := lessons.NewRoom(c.state, code, env.Clock.Read().Wall)
	if first == nil || !lessons.IsStray(stray.State, c.state, code) {
		return nil
	}
	if stray.State.Owner() != "" && stray.Seq > 0 {
		return fmt.Errorf("%w: it holds the homework of another student than its class says", store.ErrCorrupt)
	}
	env.Log.Warn("a failover left a group's room that its class no longer has, so it starts afresh", "room", code.String())
	archive := store.Archive{Snapshots: []store.Record{env.firstRecord(first)}}
	if err := env.Store.Replace(ctx, code.String(), stray.Head, archive); !errors.Is(err, store.ErrExists) {
		return err
	}
	return nil
}
