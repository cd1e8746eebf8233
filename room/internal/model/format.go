package model

// The formats of entries and snapshots. A build refuses a format above its own,
// but ignores a field that it does not know, and its next snapshot would drop it.
// So a record is stamped with the lowest format that has all of its fields, and a
// room that uses nothing new can still be served by older nodes.
const (
	firstFormat = 1
	// Format is the highest that this build reads.
	Format = 2
)

// secondFormat lists what format 2 added: each test reports whether a change uses it.
var secondFormat = []func(*Change) bool{
	func(c *Change) bool { return c.Contest != nil },
	usesNewPolls,
	func(c *Change) bool { return c.Study != nil },
}

// format is the lowest that can read all of the change. Events do not count:
// they are never rewritten, and no state depends on them.
func (c *Change) format() int {
	for _, uses := range secondFormat {
		if uses(c) {
			return 2
		}
	}
	return firstFormat
}
