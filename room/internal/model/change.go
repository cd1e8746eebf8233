package model

import (
	"errors"
	"maps"
	"slices"

	"gridroom/engine"
)

// Change turns one State into the next. An absent field changes nothing.
type Change struct {
	Identity *Identity    `json:"identity,omitempty"`
	Game     *BoardChange `json:"game,omitempty"`
	Start    *BoardChange `json:"start,omitempty"`
	Undo     *UndoChain   `json:"line,omitempty"`
	// Seat without an id empties the seat.
	Seat    *Person  `json:"seat,omitempty"`
	Dequeue []string `json:"dequeue,omitempty"`
	Enqueue []Person `json:"enqueue,omitempty"`
	// Roles with a nil value become spectators.
	Roles    map[string]*Role `json:"roles,omitempty"`
	Rename   *Person          `json:"rename,omitempty"`
	Remove   []string         `json:"remove,omitempty"`
	Settings *Settings        `json:"settings,omitempty"`
	// Poll without an id removes the poll.
	Poll    *Poll          `json:"poll,omitempty"`
	Contest *ContestChange `json:"match,omitempty"`
	// Breakout with a new id starts with no groups.
	Breakout      *Breakout      `json:"breakout,omitempty"`
	BreakoutStart *BoardChange   `json:"position,omitempty"`
	AddGroups     [][]Person     `json:"add_groups,omitempty"`
	GroupCounts   map[uint64]int `json:"group_counts,omitempty"`

	Study *StudyChange `json:"study,omitempty"`
}

// Whole is the change that builds s from nothing, which is what a snapshot holds.
func (s *State) Whole() Change {
	whole := Change{
		Identity: &s.Identity, Undo: &s.Undo, Seat: &s.Seat, Settings: &s.Settings, Poll: s.Poll,
		Game: DiffBoard(engine.State{}, s.Game), Start: DiffBoard(engine.State{}, s.Start),
		Enqueue: s.Queue, Roles: diffMap(nil, s.Roles), Remove: slices.Sorted(maps.Keys(s.Removed)),
	}
	whole.Study = s.Study.whole()
	whole.Contest = s.Contest.whole()
	if s.Breakout.ID != 0 {
		whole.Breakout, whole.AddGroups, whole.GroupCounts = &s.Breakout, s.Groups, s.GroupCounts
		whole.BreakoutStart = DiffBoard(engine.State{}, s.BreakoutStart)
	}
	return whole
}

// Apply returns the state after a change. It fails if the change does not fit.
func (s *State) Apply(c *Change) (*State, error) {
	next := *s
	if err := errors.Join(c.Game.apply(&next.Game), c.Start.apply(&next.Start), c.BreakoutStart.apply(&next.BreakoutStart)); err != nil {
		return nil, err
	}
	if err := c.Study.apply(&next.Study); err != nil {
		return nil, err
	}
	if err := c.Contest.apply(&next.Contest); err != nil {
		return nil, err
	}
	if next.Game.Game == "" || next.Start.Game == "" {
		return nil, errors.New("the room has no board")
	}
	replace(&next.Identity, c.Identity)
	replace(&next.Undo, c.Undo)
	replace(&next.Settings, c.Settings)
	if c.Poll != nil {
		next.Poll = c.Poll
		if c.Poll.ID == 0 {
			next.Poll = nil
		}
	}
	next.applyPeople(c)
	next.applyBreakout(c)
	return &next, nil
}

func (s *State) applyPeople(c *Change) {
	replace(&s.Seat, c.Seat)
	if len(c.Dequeue) > 0 {
		leaving := make(map[string]bool, len(c.Dequeue))
		for _, member := range c.Dequeue {
			leaving[member] = true
		}
		s.Queue = slices.DeleteFunc(slices.Clone(s.Queue), func(p Person) bool { return leaving[p.ID] })
	}
	if len(c.Enqueue) > 0 {
		s.Queue = slices.Concat(s.Queue, c.Enqueue)
	}
	s.Roles = patchMap(s.Roles, c.Roles)
	if len(c.Remove) > 0 {
		s.Removed = grown(s.Removed)
		for _, member := range c.Remove {
			s.Removed[member] = true
		}
	}
	if c.Rename != nil {
		s.rename(*c.Rename)
	}
}

func (s *State) rename(person Person) {
	s.Contest.rename(person)
	if s.Seated(person.ID) {
		s.Seat = person
	}
	if i := s.QueueIndex(person.ID); i >= 0 {
		s.Queue = slices.Clone(s.Queue)
		s.Queue[i] = person
	}
	if role, ok := s.Roles[person.ID]; ok {
		role.Name = person.Name
		s.Roles = patchMap(s.Roles, map[string]*Role{person.ID: &role})
	}
}

func (s *State) applyBreakout(c *Change) {
	if c.Breakout != nil && c.Breakout.ID != s.Breakout.ID {
		s.Groups, s.GroupOf = nil, nil
	}
	replace(&s.Breakout, c.Breakout)
	if len(c.AddGroups) == 0 {
		return
	}
	s.GroupOf = grown(s.GroupOf)
	for i, group := range c.AddGroups {
		for _, person := range group {
			s.GroupOf[person.ID] = len(s.Groups) + i + 1
		}
	}
	s.Groups = slices.Concat(s.Groups, c.AddGroups)
	s.GroupCounts = grown(s.GroupCounts)
	maps.Copy(s.GroupCounts, c.GroupCounts)
	s.GroupCounts[s.Breakout.ID] = len(s.Groups)
}

func replace[T any](field, with *T) {
	if with != nil {
		*field = *with
	}
}

// grown is a copy of m that may be written to.
func grown[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	return maps.Clone(m)
}

// diffMap lists the keys whose values differ, with nil for those that are gone.
func diffMap[V comparable](from, to map[string]V) map[string]*V {
	diff := map[string]*V{}
	for key, value := range to {
		if old, ok := from[key]; !ok || old != value {
			diff[key] = new(value)
		}
	}
	for key := range from {
		if _, ok := to[key]; !ok {
			diff[key] = nil
		}
	}
	return diff
}

// patchMap undoes diffMap, leaving m as it was.
func patchMap[V any](m map[string]V, diff map[string]*V) map[string]V {
	if len(diff) == 0 {
		return m
	}
	m = grown(m)
	for key, value := range diff {
		if value == nil {
			delete(m, key)
		} else {
			m[key] = *value
		}
	}
	return m
}
