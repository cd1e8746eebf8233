package store

import (
	"slices"
	"strings"
	"time"
)

// A room whose code has a dot is a group's, and belongs to the class whose code
// comes before that dot. A homework's student is a group of one. A class and its
// groups are a family, which a store knows by these codes alone, so it holds
// together whatever has become of the class's own records:
//
//   - A write or a visit to a group counts as a visit to its class.
//   - A group expires only once its class has gone and its own time has passed too.
//     Its own time is never later than its class's, so the two go together, unless
//     the class is yet to be restored or was lost by accident.
//   - A class that is damaged, or in a newer format, has not gone.

// ClassOf returns the code of the family's class, and whether code is one of its groups.
func ClassOf(code string) (class string, isGroup bool) {
	class, _, isGroup = strings.Cut(code, ".")
	return class, isGroup
}

// Classes returns the sorted codes of the classes that codes belong to, whether or not those are among them.
func Classes(codes []string) []string {
	classes := make([]string, len(codes))
	for i, code := range codes {
		classes[i], _ = ClassOf(code)
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}

// GroupsByClass sorts the groups among codes into their families, and keeps their order.
func GroupsByClass(codes []string) map[string][]string {
	groups := map[string][]string{}
	for _, code := range codes {
		if class, isGroup := ClassOf(code); isGroup {
			groups[class] = append(groups[class], code)
		}
	}
	return groups
}

// minVisit outlasts the gap between a node's Syncs.
const minVisit = 4 * time.Second

// KeptAfter is how long a room outlives a Sync. However short the retention is, a
// node that stays has time to send its next.
func (o Options) KeptAfter(sent Sync) time.Duration {
	if sent.Leaving {
		return o.Retention
	}
	return max(o.Retention, minVisit)
}

// Slack is how far a store may round an expiry up, so that few uses have to move it.
func (o Options) Slack() time.Duration { return min(o.Retention/16, time.Minute) }

// SweepInterval is how often a store looks for what has expired.
func (o Options) SweepInterval() time.Duration {
	return min(max(o.Retention/4, 10*time.Millisecond), time.Minute)
}
