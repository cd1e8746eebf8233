package check

import "slices"

// The points in docs/matches.md.
const (
	maxEditPoints                     = 5
	winPoints, lifeCost, minWinPoints = 20, 3, 5
)

// checkScores works every match's scores out again from its history.
func (c *checker) checkScores() {
	earned := map[string]int{}
	for seq := 1; seq < len(c.states); seq++ {
		was, _ := c.states[seq-1]["match"].(State)
		now, _ := c.states[seq]["match"].(State)
		if now == nil {
			continue
		}
		if now["id"] != was["id"] {
			clear(earned)
		} else if member, points := scored(was, now, earned); points > 0 {
			earned[member] += points
			c.Points += points
		}
		contestants, _ := now["contestants"].([]any)
		for _, contestant := range contestants {
			member := contestant.(State)["id"].(string)
			if shown := number(now, "scores", member); shown != earned[member] {
				c.fail(ScoresAddUp, "change %d shows %d points for %s, who has earned %d", seq, shown, member, earned[member])
				earned[member] = shown // So that one fault is reported once.
			}
		}
	}
}

// scored is who earned what by one change to a match, given what all had earned before it.
func scored(was, now State, earned map[string]int) (member string, points int) {
	member, _ = was["turn"].(string)
	before, _ := was["results"].([]any)
	after, _ := now["results"].([]any)
	earlier, _ := was["builds"].([]any)
	builds, _ := now["builds"].([]any)
	switch leader, _ := now["tie_break"].(string); {
	case len(builds) > len(earlier):
		return scoredByBuilding(was, now, builds[len(earlier)].(State), earlier)
	case len(after) > len(before) && after[len(before)].(State)["outcome"] == "won":
		return member, max(winPoints-number(now, "wasted")-lifeCost*number(now, "lives_lost"), minWinPoints)
	case leader != "" && was["tie_break"] == nil && sharesTheLead(leader, earned):
		return leader, 1
	}
	return member, 0
}

// scoredByBuilding is what a builder's turn added to par. An edit that was chosen beforehand scores what it would have added alone,
// which the history does not show once another edit of its wave has landed. Its own account of that is then taken.
func scoredByBuilding(was, now, turn State, earlier []any) (member string, points int) {
	member = turn["by"].(string)
	ready, _ := was["ready"].([]any)
	landed := slices.ContainsFunc(earlier, func(other any) bool {
		return other.(State)["move"] == turn["move"] && other.(State)["row"] != nil
	})
	switch {
	case landed && slices.Contains(ready, any(member)):
		return member, min(number(turn, "added"), maxEditPoints)
	case was["par"] == nil:
		return member, 0
	}
	return member, min(number(now, "par")-number(was, "par"), maxEditPoints)
}

func sharesTheLead(member string, earned map[string]int) bool {
	shared := false
	for other, points := range earned {
		if points > earned[member] {
			return false
		}
		shared = shared || other != member && points == earned[member]
	}
	// Those who have earned nothing are not listed.
	return shared || earned[member] == 0
}
