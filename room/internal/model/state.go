// Package model is a room's whole state, the changes to it, and the form in
// which both are stored. Applying a change never runs a game's rules.
package model

import (
	"slices"

	"gridroom/engine"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/results"
)

// State is everything that a room's log decides. It is immutable, and shares
// what did not change with the state before it.
type State struct {
	Identity Identity
	Settings Settings

	// Game is the position, and Start the one that a restart returns to.
	Game, Start engine.State
	Undo        UndoChain
	Backstory   Backstory

	// Seat has no id while the seat is empty.
	Seat     Person
	Queue    []Person
	Roles    map[string]Role
	Removed  map[string]bool
	SentAway []SendingAway
	Naming   Naming

	// Poll is nil when there is none to show.
	Poll   *Poll
	Match  MatchState
	Lesson lesson.Place
	// Challenges are those of a class's breakouts that were its lesson's challenges, by breakout id.
	Challenges map[uint64]Challenge
	Results    results.Record
	Students   map[string]results.Student

	// Breakout is the latest one, open or not. Its groups start from BreakoutStart. A
	// homework has one for good, with no Groups, which is open while the homework is.
	Breakout      Breakout
	BreakoutStart engine.State
	Groups        [][]Person
	// GroupOf indexes Groups by member, counting from 1, and Renamed has the names that have changed since.
	GroupOf map[string]int
	Renamed map[string]string
	// GroupCounts has every breakout's number of groups, by breakout id.
	GroupCounts map[uint64]int

	// These are for the overview of a breakout, and are set in its groups' rooms. Won says that some
	// game here has been, and PlayedAt is when the board last changed, in Unix milliseconds.
	Won      bool
	PlayedAt int64

	// Class is the room that a group's or a student's belongs to. Only Under sets it, and it is not stored.
	Class *State
}

// Identity is what never changes about a room.
type Identity struct {
	// Key signs tokens. A breakout room has none, and uses its parent's.
	Key []byte `json:"key,omitempty"`
	// ReportNames is whether the report says who answered what.
	ReportNames bool `json:"report_names,omitempty"`
	// StudentNumbers is whether students are asked for their numbers along with their names.
	StudentNumbers bool `json:"student_numbers,omitempty"`
	// Parent, Breakout and Group place a breakout room.
	Parent   string `json:"parent,omitempty"`
	Breakout uint64 `json:"breakout,omitempty"`
	Group    int    `json:"group,omitempty"`
}

// UndoChain links the position to those before it, by change numbers. Following
// Prev from At back to Origin visits the commands that have not been undone.
type UndoChain struct {
	// Origin is the creation, load or restart that began the chain.
	Origin uint64 `json:"origin"`
	At     uint64 `json:"at"`
	Prev   uint64 `json:"prev"`
}

// CanUndo reports whether any command follows the origin.
func (c UndoChain) CanUndo() bool { return c.At != c.Origin }

// Person is a member. Without a name they go by one derived from the id.
type Person struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
}

// The roles. Spectators are those with no entry in State.Roles.
const (
	Host      = "host"
	Editor    = "editor"
	Spectator = "spectator"
)

// Role is a host's or an editor's entry.
type Role struct {
	Name string `json:"name,omitempty"`
	Role string `json:"role"`
	// SelfAppointed editors lose the role when editing stops being open.
	SelfAppointed bool `json:"self_appointed,omitempty"`
}

// Values of Settings.Editing and Settings.Names.
const (
	EditingOpen    = "open"
	EditingInvite  = "invite"
	EditingOff     = "off"
	NamesFree      = "free"
	NamesGenerated = "generated"
)

// Settings are the host's choices.
type Settings struct {
	Title       string `json:"title"`
	Editing     string `json:"editing"`
	Names       string `json:"names"`
	Locked      bool   `json:"locked,omitempty"`
	ShowSecrets bool   `json:"show_secrets,omitempty"`
	AllowCopies bool   `json:"allow_copies,omitempty"`
	// FewerTools folds the teacher's tools away on the hosts' pages, as suits a room of friends.
	FewerTools bool `json:"fewer_tools,omitempty"`
}

// Breakout is one sending-off of the class.
type Breakout struct {
	// ID is the number of the change that opened it, unless a repair has left that number in use.
	ID   uint64 `json:"id"`
	Size int    `json:"size"`
	Open bool   `json:"open,omitempty"`
	// Spotlight is the code of the breakout room on the projector.
	Spotlight string `json:"spotlight,omitempty"`
}

// RoleOf returns a member's role.
func (s *State) RoleOf(member string) string {
	if role, ok := s.Roles[member]; ok {
		return role.Role
	}
	return Spectator
}

// Count is the number of members who hold a role.
func (s *State) Count(role string) int {
	count := 0
	for _, held := range s.Roles {
		if held.Role == role {
			count++
		}
	}
	return count
}

// Seated reports whether a member is in the seat.
func (s *State) Seated(member string) bool { return member != "" && s.Seat.ID == member }

// QueueIndex is a member's index in the queue, or -1.
func (s *State) QueueIndex(member string) int {
	return slices.IndexFunc(s.Queue, func(p Person) bool { return p.ID == member })
}

// Find returns a member who has a role, the seat, or a place in the queue or the match.
func (s *State) Find(member string) (Person, bool) {
	if role, ok := s.Roles[member]; ok {
		return Person{ID: member, Name: role.Name}, true
	}
	if s.Seated(member) {
		return s.Seat, true
	}
	if i := s.QueueIndex(member); i >= 0 {
		return s.Queue[i], true
	}
	return s.Match.Find(member)
}
