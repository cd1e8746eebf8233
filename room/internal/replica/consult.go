package replica

import (
	"context"
	"errors"
	"maps"

	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/rules/draft"
	"gridroom/room/internal/store"
	"gridroom/room/protocol"
)

// errWaiting means that a decision is put off until a search has ended.
var errWaiting = errors.New("the decision waits for a search")

func (b *batch) consultOn(ctx context.Context, request *Request) (draft.Decision, *protocol.Error, error) {
	decision, refusal, err := b.consult(ctx, request.from, &request.searches, func(d *draft.Draft) *protocol.Error {
		return rules.Decide(d, request.Request)
	})
	if r := b.replica; decision.Entry != nil && r.code.Group != 0 && r.Usage.ShareOf(r.code.Room) == 0 {
		return draft.Decision{}, errShareSpent, nil
	}
	return decision, refusal, err
}

// question runs the rules on a draft.
type question func(*draft.Draft) *protocol.Error

// consult puts a question to the rules, for a sender or for nobody. For as long as
// they need facts that they lack, it fetches those and asks again. After an error
// there is neither a decision nor a refusal.
func (b *batch) consult(ctx context.Context, from *Sender, asked *searches, ask question) (draft.Decision, *protocol.Error, error) {
	r := b.replica
	facts := draft.Facts{Roster: r.roster, Space: r.Usage.ShareOf(r.code.Room)}
	for !asked.panicked {
		facts.RosterIsFresh, facts.Found = b.rosterIsFresh, asked.found
		d := &draft.Draft{Code: r.code.Room, State: b.state, Seq: b.head.Seq + 1, Now: r.Clock.Read(), Facts: facts}
		d.Games = r.Games.Via(d.AwaitProgram)
		if from != nil {
			d.By, d.Secrets = b.named(from.Member), b.state.MaySeeSecrets(from.ViewsAs)
		}
		switch refusal := r.Failures.Guard(func() *protocol.Error { return ask(d) }); {
		case refusal == failure.Panicked || refusal != nil && d.Needs == draft.Needs{}:
			return draft.Decision{}, refusal, nil
		case d.Needs == draft.Needs{}:
			return d.Decision, nil, nil
		}
		if err := b.fetch(ctx, d.Needs, &facts, asked); err != nil {
			return draft.Decision{}, nil, err
		}
	}
	return draft.Decision{}, failure.Panicked, nil
}

// named gives a member their latest name.
func (b *batch) named(member model.Person) model.Person {
	if name, renamed := b.names[member.ID]; renamed {
		member.Name = name
	} else if visitor, here := b.replica.roster.Here(member.ID); here {
		member.Name = visitor.Name
	}
	return member
}

// fetch gets one of the facts that are needed, and a search last, since the others may change which.
func (b *batch) fetch(ctx context.Context, needs draft.Needs, facts *draft.Facts, asked *searches) (err error) {
	r := b.replica
	switch {
	case needs.FreshRoster:
		b.rosterIsFresh = true
		_, err = r.tradePresence(ctx)
	case needs.Votes:
		facts.Votes, err = b.votes(ctx)
	case needs.Unused:
		facts.Unused, err = r.places.Free(ctx, r.Store, r.code.Room, b.state, func(member string) bool {
			_, present := r.roster.Find(member)
			return present
		})
	case needs.State != nil:
		var state *model.State
		state, err = b.stateAt(ctx, *needs.State)
		put(&facts.States, *needs.State, state)
	default:
		asked.key, asked.program = needs.Search.Key, needs.Search.Program
		asked.queued = asked.program && asked != &r.deadline && !r.backlog.mayRunProgram()
		if !asked.queued {
			asked.ticket = r.Solver.Start(r.code.Room, *needs.Search, true, r.inbox.ring)
			asked.collect()
		}
		if asked.waiting() {
			return errWaiting
		}
	}
	return err
}

// votes also makes the write hold only if no other vote is stored first.
func (b *batch) votes(ctx context.Context) (map[string]string, error) {
	box, err := b.replica.Store.Ballots(ctx, b.replica.history.Code)
	b.write.BallotVersion = &box.Version
	votes := map[string]string{}
	if box.Poll == b.state.Poll.ID {
		maps.Copy(votes, box.Votes)
	}
	maps.Copy(votes, b.write.Ballots)
	return votes, err
}

// stateAt returns nil for a state that the history no longer has.
func (b *batch) stateAt(ctx context.Context, seq uint64) (*model.State, error) {
	r := b.replica
	switch {
	case seq > r.head.Seq:
		return b.steps[seq-r.head.Seq-1].revision.State, nil
	case seq == r.head.Seq:
		return r.head.State, nil
	}
	earlier, err := r.history.At(ctx, seq)
	switch {
	case err == nil:
		return earlier.State, nil
	case failure.Unreadable(err):
		_ = r.Failures.Explain(r.history.Code, err) // The present is whole, so the room goes on.
	case !errors.Is(err, store.ErrTrimmed):
		return nil, err
	}
	return nil, nil
}
