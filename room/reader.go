package room

import (
	"context"
	"errors"
	"math"
	"strings"

	"gridroom/room/internal/model"
	"gridroom/room/internal/reads"
	"gridroom/room/internal/replica"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/store"
	"gridroom/room/internal/view"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// reader is a room as one caller found it: no older than any change acknowledged
// before they came. Their rights then hold for every state they are shown.
type reader struct {
	node    *Node
	history model.Log
	head    model.Revision
	state   *model.State
	// member is empty for a caller without a token.
	member   string
	audience view.Audience
	host     bool
	// first is the earliest change that they may look back to.
	first uint64
}

// current returns a room as it is, whoever asks.
func (n *Node) current(code string) (replica.Current, *Error) {
	held, refusal := n.hold(code)
	if refusal != nil {
		return replica.Current{}, refusal
	}
	defer held.Release()
	return held.Read()
}

func (n *Node) read(code, token string) (*reader, *Error) {
	room, refusal := n.current(code)
	if refusal != nil {
		return nil, refusal
	}
	caller, refusal := people.Identify(room.State, token)
	if refusal != nil {
		return nil, refusal
	}
	return &reader{
		node: n, history: room.History, head: room.Revision, state: room.State, member: caller.ID,
		audience: view.AudienceOf(room.State, caller.ID), host: room.State.RoleOf(caller.ID) == model.Host,
		first: room.State.FirstVisible(caller.ID, room.Revision.Seq),
	}, nil
}

// share runs work in the room's turn, or takes the result from someone with the
// same rights who has asked the same question of the same state. The question
// must be comparable, and name the kind of read and its parameters.
func (r *reader) share(ctx context.Context, question any, work reads.Work) (string, *Error) {
	elsewhere := &model.State{Undo: model.UndoChain{Origin: math.MaxUint64}}
	key := struct {
		question any
		code     string
		head     store.Head
		class    *model.State
		audience view.Audience
		// These complete the rights. allSecrets are those of other games in the history.
		first            uint64
		host, allSecrets bool
	}{question, r.history.Code, r.head.Head, r.state.Class, r.audience, r.first, r.host, r.state.MaySeeSecretsOf(elsewhere, r.member)}
	class, _, _ := strings.Cut(r.history.Code, ".")
	return r.node.reads.Do(ctx, class, key, func(ctx context.Context) (result string, refusal *Error) {
		refusal = r.node.env.Failures.Guard(func() (refusal *Error) {
			result, refusal = work(ctx)
			return refusal
		})
		return result, refusal
	})
}

func (r *reader) view(revision model.Revision) view.View {
	audience := r.audience
	audience.Secrets = r.state.MaySeeSecretsOf(revision.State, r.member)
	audience.GeneratedNames = r.hidesNames(revision.Seq)
	return view.View{State: revision.State.Under(r.state.Class), Audience: audience}
}

// hidesNames reports whether the names chosen by the time of a change have been replaced.
func (r *reader) hidesNames(seq uint64) bool {
	return r.audience.GeneratedNames || seq < r.state.Naming.From
}

var errHiddenPast = protocol.Errorf(protocol.Forbidden, "that part of the lesson could give away an answer that you have yet to give")

// visibleAt is at for a change that the caller has named.
func (r *reader) visibleAt(ctx context.Context, seq uint64) (model.Revision, *Error) {
	if seq < r.first {
		return model.Revision{}, errHiddenPast
	}
	return r.at(ctx, seq)
}

// at returns the room as it was after a change.
func (r *reader) at(ctx context.Context, seq uint64) (model.Revision, *Error) {
	if seq == r.head.Seq {
		return r.head, nil
	}
	if seq > r.head.Seq {
		return model.Revision{}, protocol.Errorf(protocol.BadRequest, "there is no change %d yet: the room is at %d", seq, r.head.Seq)
	}
	revision, err := r.history.At(ctx, seq)
	return revision, r.explain(err)
}

func (r *reader) explain(err error) *Error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrTrimmed):
		return protocol.Errorf(protocol.Refused, "the room's history no longer reaches back that far")
	}
	return r.node.env.Failures.Explain(r.history.Code, err)
}

// State returns, as JSON, a room as the token's member sees it, or as a
// spectator does if the token is empty. So do the other reads.
func (n *Node) State(code, token string) ([]byte, error) {
	r, refusal := n.read(code, token)
	if refusal != nil {
		return nil, refusal
	}
	return wire.JSON(wire.Snapshot{Seq: r.head.Seq, State: r.view(r.head).Whole()}), nil
}
