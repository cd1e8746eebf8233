package crowd

import (
	"maps"

	"gridroom/room/internal/store"
)

// The crowd's copy of the ballot box serves only the count of voters and each
// member's own vote. A tally is always taken from the store.

// votes returns the ballots of the poll on show.
func (c *Crowd) votes() map[string]string {
	if poll := c.state.Poll; poll != nil && poll.ID == c.ballots.Poll {
		return c.ballots.Votes
	}
	return nil
}

// Voters counts those who have voted in the poll on show, and are still members.
func (c *Crowd) Voters() int {
	votes := c.votes()
	count := len(votes)
	if count == 0 {
		return 0
	}
	for id := range c.state.Removed {
		if _, voted := votes[id]; voted {
			count--
		}
	}
	return count
}

// BallotVersion is that of the store's box when the copy last matched it.
func (c *Crowd) BallotVersion() uint64 { return c.ballots.Version }

// AddVotes takes in a stored write's ballots, which brought the box to a version.
// If other nodes have added some, the copy's version stays behind.
func (c *Crowd) AddVotes(write store.Write, version uint64) {
	if len(write.Ballots) == 0 {
		return
	}
	if c.ballots.Poll != write.Poll || c.ballots.Votes == nil {
		c.ballots.Poll, c.ballots.Votes = write.Poll, map[string]string{}
	}
	maps.Copy(c.ballots.Votes, write.Ballots)
	if version == c.ballots.Version+write.BallotStep() {
		c.ballots.Version = version
	}
	for id := range write.Ballots {
		c.tell(id)
	}
}

// SetBallots replaces the copy with the store's box.
func (c *Crowd) SetBallots(box store.BallotBox) {
	c.ballots = box
	c.tellEveryone()
}

// ForgetBallots is for a log that was rewound. The next SetBallots tells the members.
func (c *Crowd) ForgetBallots() { c.ballots = store.BallotBox{} }
