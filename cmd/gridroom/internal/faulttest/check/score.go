package check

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
		} else if member, points := scored(was, now); points > 0 {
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

// scored is who earned what by one change to a match.
func scored(was, now State) (member string, points int) {
	member, _ = was["turn"].(string)
	before, _ := was["results"].([]any)
	after, _ := now["results"].([]any)
	switch {
	case was["phase"] == "build" && now["phase"] == "run" && was["par"] != nil:
		return member, min(number(now, "par")-number(was, "par"), maxEditPoints)
	case len(after) > len(before) && after[len(before)].(State)["outcome"] == "won":
		return member, max(winPoints-number(now, "wasted")-lifeCost*number(now, "lives_lost"), minWinPoints)
	}
	return member, 0
}
