package presence

// maxArrivals is twice a full room.
const maxArrivals = 20_000

// arrivals remembers what the latest visitors' tokens said of when they joined, so that
// those who have left can be counted, and lose their places and votes, when they are sent away.
type arrivals struct {
	// at is in Unix milliseconds, and order is oldest first.
	at    map[string]int64
	order []string
}

// note returns a visitor with their time of joining, whether that is news or remembered.
func (a *arrivals) note(visitor Visitor) Visitor {
	if at, known := a.at[visitor.ID]; known || visitor.JoinedAt == 0 {
		visitor.JoinedAt = at
		return visitor
	}
	if a.at == nil {
		a.at = map[string]int64{}
	}
	a.at[visitor.ID], a.order = visitor.JoinedAt, append(a.order, visitor.ID)
	if len(a.order) > maxArrivals {
		delete(a.at, a.order[0])
		a.order = a.order[1:]
	}
	return visitor
}

func (a *arrivals) after(moment int64) (members []string) {
	for _, member := range a.order {
		if a.at[member] > moment {
			members = append(members, member)
		}
	}
	return members
}
