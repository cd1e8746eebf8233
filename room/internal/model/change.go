package model

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/results"
)

// Change turns one State into the next. An absent field changes nothing.
// Its JSON is what rooms store, so a field keeps its JSON name whatever Go calls it.
type Change struct {
	Identity *Identity `json:"identity,omitempty"`
	Settings *Settings `json:"settings,omitempty"`

	// Game is the board, and Start is the one that a restart returns to.
	Game  *BoardChange `json:"game,omitempty"`
	Start *BoardChange `json:"start,omitempty"`
	// StartsHere makes the position, once it has changed, the start position too.
	StartsHere bool       `json:"starts_here,omitempty"`
	Undo       *UndoChain `json:"line,omitempty"`
	Backstory  *Backstory `json:"course,omitempty"`

	// Seat without an id empties the seat.
	Seat    *Person  `json:"seat,omitempty"`
	Dequeue []string `json:"dequeue,omitempty"`
	Enqueue []Person `json:"enqueue,omitempty"`
	// Roles with a nil value become spectators.
	Roles  map[string]*Role `json:"roles,omitempty"`
	Rename *Person          `json:"rename,omitempty"`
	Remove []string         `json:"remove,omitempty"`
	// SentAway adds to the room's spans.
	SentAway []SendingAway `json:"sent_away,omitempty"`
	// Naming voids the names that members have chosen, before the rest of the change applies.
	Naming *Naming `json:"naming,omitempty"`

	// Poll without an id removes the poll.
	Poll   *Poll         `json:"poll,omitempty"`
	Match  *MatchChange  `json:"match,omitempty"`
	Lesson *LessonChange `json:"study,omitempty"`
	// Results add to the room's. Students with a nil value lose their places.
	Results  *results.Record             `json:"results,omitempty"`
	Students map[string]*results.Student `json:"students,omitempty"`

	// Breakout with a new id starts with no groups.
	Breakout *Breakout `json:"breakout,omitempty"`
	// BreakoutStart is the board that the latest breakout began from.
	BreakoutStart *BoardChange `json:"position,omitempty"`
	// AddGroups and Renamed give its groups' members, and the names that they have taken since.
	AddGroups [][]Person        `json:"add_groups,omitempty"`
	Renamed   map[string]string `json:"renamed,omitempty"`
	// GroupCounts says how many groups each breakout had.
	GroupCounts map[uint64]int `json:"group_counts,omitempty"`

	// Won and PlayedAt are for a group's room: it has won a game, and when its board last changed.
	Won      bool  `json:"won,omitempty"`
	PlayedAt int64 `json:"played_at,omitempty"`
}

// Whole is the change that builds s from nothing, which is what a snapshot holds.
func (s *State) Whole() Change {
	whole := Change{
		Identity:    &s.Identity,
		Settings:    &s.Settings,
		Game:        DiffBoard(engine.State{}, s.Game),
		StartsHere:  reflect.DeepEqual(s.Start, s.Game),
		Undo:        &s.Undo,
		Backstory:   unlessZero(s.Backstory),
		Seat:        &s.Seat,
		Enqueue:     s.Queue,
		Roles:       diffMap(nil, s.Roles),
		Remove:      slices.Sorted(maps.Keys(s.Removed)),
		SentAway:    s.SentAway,
		Naming:      unlessZero(s.Naming),
		Poll:        s.Poll,
		Match:       s.Match.whole(),
		Lesson:      s.wholeLesson(),
		Results:     unlessZero(s.Results),
		Students:    diffMap(nil, s.Students),
		GroupCounts: s.GroupCounts,
		Won:         s.Won,
		PlayedAt:    s.PlayedAt,
	}
	if !whole.StartsHere {
		whole.Start = DiffBoard(engine.State{}, s.Start)
	}
	if s.Breakout.ID != 0 {
		whole.Breakout = &s.Breakout
		whole.BreakoutStart = DiffBoard(engine.State{}, s.BreakoutStart)
		whole.AddGroups = s.Groups
		whole.Renamed = s.Renamed
	}
	return whole
}

// Apply returns the state after a change. It fails if the change does not fit.
func (s *State) Apply(c *Change) (*State, error) {
	next := *s
	if c.Naming != nil {
		next.voidNames(*c.Naming)
	}
	if err := errors.Join(next.applyBoards(c), next.applyLesson(c.Lesson), c.Match.apply(&next.Match)); err != nil {
		return nil, err
	}
	replace(&next.Identity, c.Identity)
	replace(&next.Settings, c.Settings)
	if c.Poll != nil {
		next.Poll = c.Poll
		if c.Poll.ID == 0 {
			next.Poll = nil
		}
	}
	if c.Results != nil {
		next.Results = next.Results.With(*c.Results)
	}
	next.Students = patchMap(next.Students, c.Students)
	next.applyBreakout(c)
	next.applyPeople(c)
	return &next, nil
}

func (s *State) applyBoards(c *Change) error {
	if err := errors.Join(c.Game.apply(&s.Game), c.Start.apply(&s.Start), c.BreakoutStart.apply(&s.BreakoutStart)); err != nil {
		return err
	}
	if c.StartsHere {
		s.Start = s.Game
	}
	if s.Game.Game == "" || s.Start.Game == "" {
		return errors.New("the room has no board")
	}
	replace(&s.Undo, c.Undo)
	replace(&s.Backstory, c.Backstory)
	s.Won = s.Won || c.Won
	s.PlayedAt = cmp.Or(c.PlayedAt, s.PlayedAt)
	return nil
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
	if len(c.SentAway) > 0 {
		s.SentAway = slices.Concat(s.SentAway, c.SentAway)
	}
	if c.Rename != nil {
		s.rename(*c.Rename)
	}
}

func (s *State) rename(person Person) {
	s.Match.rename(person)
	if s.GroupOf[person.ID] != 0 {
		s.Renamed = merged(s.Renamed, map[string]string{person.ID: person.Name})
	}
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
		s.Groups, s.GroupOf, s.Renamed = nil, nil, nil
	}
	replace(&s.Breakout, c.Breakout)
	s.Renamed = merged(s.Renamed, c.Renamed)
	s.GroupCounts = merged(s.GroupCounts, c.GroupCounts)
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
	s.GroupCounts = merged(s.GroupCounts, map[uint64]int{s.Breakout.ID: len(s.Groups)})
}
