package room

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
)

const (
	// idleAfter without a change, a group is shown as stuck.
	idleAfter = 45 * time.Second
	// opensPerRound spreads the loading of a very large class's rooms.
	opensPerRound = 500
)

// overview shows the hosts on this node every board of one breakout. It has a
// goroutine of its own, and holds the groups' replicas while it runs.
type overview struct {
	class    *replica
	breakout uint64
	hosts    atomic.Pointer[[]*Session]
	stop     context.CancelFunc

	// Owned by the overview's goroutine.
	groups []groupWatch
	served []*Session
}

// groupWatch is one group, and what the hosts were last told of it.
type groupWatch struct {
	replica *replica
	state   *model.State
	board   wire.Board
}

// superviseOverview runs an overview just while a host is here to see it.
func (r *replica) superviseOverview() {
	var hosts []*Session
	if r.state.Breakout.Open {
		for id, role := range r.state.Roles {
			if member := r.roster.local[id]; member != nil && role.Role == model.Host {
				hosts = append(hosts, member.sessions...)
			}
		}
		hosts = slices.DeleteFunc(hosts, func(session *Session) bool { return session.viewsAs == "" })
	}
	running := r.family.overview
	if running != nil && (len(hosts) == 0 || running.breakout != r.state.Breakout.ID) {
		running.stop()
		running = nil
	}
	if running != nil {
		running.hosts.Store(&hosts)
	} else if len(hosts) > 0 {
		ctx, stop := context.WithCancel(r.node.background)
		running = &overview{class: r, breakout: r.state.Breakout.ID, stop: stop}
		running.hosts.Store(&hosts)
		r.node.running.Go(func() { running.run(ctx) })
	}
	r.family.overview = running
}

func (o *overview) run(ctx context.Context) {
	defer func() {
		for _, group := range o.groups {
			if group.replica != nil {
				o.class.node.release(group.replica)
			}
		}
	}()
	for {
		if class := o.class.feed.Frame().State; class.Breakout.ID == o.breakout {
			o.openGroups(class)
			o.show(class)
		}
		select {
		case <-time.After(presenceGap):
		case <-ctx.Done():
			return
		}
	}
}

func (o *overview) code(index int) identity.Code {
	return identity.Code{Room: o.class.code.Room, Breakout: o.breakout, Group: index + 1}
}

// openGroups holds the replicas that it lacks, or that have failed.
func (o *overview) openGroups(class *model.State) {
	for len(o.groups) < len(class.Groups) {
		o.groups = append(o.groups, groupWatch{})
	}
	node, opened := o.class.node, 0
	for i := range o.groups {
		group := &o.groups[i]
		if group.replica != nil && group.replica.inbox.isClosed() {
			node.release(group.replica)
			group.replica = nil
		}
		if group.replica == nil && opened < opensPerRound {
			group.replica, _ = node.hold(o.code(i)) // Only a closing node refuses.
			opened++
		}
	}
}

// show sends newly come hosts every board, and the others those that changed.
func (o *overview) show(class *model.State) {
	base := view.NewBoard(class.Position, false)
	all, changed := wire.Boards{Breakout: o.breakout}, wire.Boards{Breakout: o.breakout}
	for i := range class.Groups {
		if o.refresh(i, class, base) {
			changed.Boards = append(changed.Boards, o.groups[i].board)
		}
		all.Boards = append(all.Boards, o.groups[i].board)
	}
	hosts := *o.hosts.Load()
	for _, host := range hosts {
		switch {
		case !slices.Contains(o.served, host):
			all.Base = base.Whole()
			host.viewer.Reply(wire.Encode(all))
		case len(changed.Boards) > 0:
			host.viewer.Reply(wire.Encode(changed))
		}
	}
	o.served = hosts
}

func (o *overview) refresh(index int, class *model.State, base view.Board) (changed bool) {
	group := &o.groups[index]
	board, state := group.board, group.state
	if group.replica != nil {
		if frame := group.replica.feed.Frame(); frame != nil {
			state, board.Seq, board.Idle = frame.State, frame.Seq, time.Since(time.UnixMilli(frame.At)) >= idleAfter
		}
	}
	if board.Code != "" && state == group.state && board.Idle == group.board.Idle {
		return false
	}
	board.Code, board.Group, board.Diff, board.Members = o.code(index).String(), index+1, view.Doc{}, nil
	if state != nil {
		board.Diff = view.DiffBoards(base, view.NewBoard(state.Game, false))
	}
	for _, person := range class.Groups[index] {
		board.Members = append(board.Members, view.AudienceOf(class, "").Person(person))
	}
	changed = group.board.Code == "" || board.Seq != group.board.Seq || board.Idle != group.board.Idle || group.state != nil
	group.board, group.state = board, state
	return changed
}
