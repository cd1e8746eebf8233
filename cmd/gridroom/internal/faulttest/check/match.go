package check

import "reflect"

// boardFields are what a match must give back as it found them.
var boardFields = []string{"game", "status", "rows", "pieces", "stats", "can_undo"}

// checkMatches goes through the history for changes that a match should not have allowed.
func (c *checker) checkMatches() {
	var found State
	for seq := 1; seq < len(c.states) && seq <= len(c.Log); seq++ {
		entry := c.Log[seq-1]
		was, _ := c.states[seq-1]["match"].(State)
		now, _ := c.states[seq]["match"].(State)
		if was["status"] != "playing" {
			found = c.states[seq-1]
			continue
		}
		if entry.Type == "command" || entry.Type == "match_pass" {
			c.Turns++
			if isMove := len(entry.Command) == 1; entry.Member != was["turn"] || isMove != (was["phase"] == "run") {
				c.fail(TurnsKept, "change %d, %+v, came while %v was to %v", seq, entry, was["turn"], was["phase"])
			}
		}
		before, _ := was["scores"].(State)
		after, _ := now["scores"].(State)
		for member, score := range before {
			if later, kept := after[member].(float64); !kept || later < score.(float64) {
				c.fail(TurnsKept, "change %d took points from %s", seq, member)
			}
		}
		for _, field := range boardFields {
			if now["status"] == "over" && !reflect.DeepEqual(c.states[seq][field], found[field]) {
				c.fail(TurnsKept, "change %d ended a match, and did not give the room its %s back", seq, field)
			}
		}
	}
}
