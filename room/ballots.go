package room

import (
	"context"
	"maps"
)

// The replica's copy of the ballot box serves only the count of voters and each
// member's own vote. A tally is always taken from the store.

// votes returns the ballots of the poll on show.
func (r *replica) votes() map[string]string {
	if poll := r.state.Poll; poll != nil && poll.ID == r.ballots.Poll {
		return r.ballots.Votes
	}
	return nil
}

func (r *replica) countVotes() int {
	votes := r.votes()
	count := len(votes)
	for member := range r.state.Removed {
		if _, voted := votes[member]; voted {
			count--
		}
	}
	return count
}

// adoptBallots takes in a stored batch's votes. If other nodes have added some,
// the version stays behind and the next pulse fetches them.
func (r *replica) adoptBallots(batch *batch, version uint64) {
	write := batch.write
	if len(write.Ballots) == 0 {
		return
	}
	if r.ballots.Poll != write.Poll || r.ballots.Votes == nil {
		r.ballots.Poll, r.ballots.Votes = write.Poll, map[string]string{}
	}
	maps.Copy(r.ballots.Votes, write.Ballots)
	if version == r.ballots.Version+1 {
		r.ballots.Version = version
	}
	r.roster.stale = true
	for id := range write.Ballots {
		if member := r.roster.local[id]; member != nil {
			r.tell(member)
		}
	}
}

func (r *replica) followBallots(ctx context.Context, version uint64) error {
	if r.state.Poll == nil || version == r.ballots.Version {
		return nil
	}
	box, err := r.node.store.Ballots(ctx, r.history.Code)
	if err != nil {
		return err
	}
	r.ballots, r.roster.stale = box, true
	r.publish()
	r.tellEveryone()
	return nil
}
