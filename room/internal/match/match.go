// Package match is the game that friends play on top of a grid game: each runs
// the board once while the others build against them. It holds the rules and the
// stored form of a match, and knows no room, clock or particular game.
//
// What needs a search is the Referee's, and may run on any goroutine. A Table then
// takes the Referee's rulings and the time, and says what the match becomes.
package match

import (
	"slices"
	"time"
)

// The numbers of the game. The simulation in this package's tests checks them.
const (
	MaxContestants = 8
	// Edits is the number of builders' turns in a round, and MovesPerEdit the runner's moves before each.
	Edits        = 6
	MovesPerEdit = 2
	// SafeZone is how many rows and columns round the runner cannot be edited.
	SafeZone = 2
	// MaxEditPoints caps what one edit scores, so that one lucky wall does not settle a match.
	MaxEditPoints = 5
	// A runner who wins scores WinPoints, less one for each wasted move and LifeCost
	// for each lost life, but at least MinWinPoints.
	WinPoints    = 20
	LifeCost     = 3
	MinWinPoints = 5
	// MaxWasted ends the round of a runner who only wanders.
	MaxWasted = 60
	// MaxPar keeps a round to a few minutes, and its stored form small.
	MaxPar = 200
)

// The clocks.
const (
	moveClock = 30 * time.Second
	editClock = 20 * time.Second
	// awayClock is for someone who is not connected when their turn comes. It is long enough for a reload.
	awayClock = 10 * time.Second
	// computerClock lets the runner see that the turn has passed before the computer's edit lands.
	computerClock = 700 * time.Millisecond
	resultClock   = 7 * time.Second
	// A clock that ran out more than overslept ago did so while no node could act on it.
	overslept = 2 * time.Second
)

// Match is what changes no more than once a round. Like Round, it is immutable and stored as JSON.
type Match struct {
	// ID is the number of the change that started it.
	ID uint64 `json:"id"`
	// Contestants run in this order.
	Contestants []Contestant `json:"contestants,omitempty"`
	// Computer is how well the computer builds against a lone contestant.
	Computer Skill `json:"computer,omitempty"`
	// Opening is a shortest win from the position that every round starts on.
	Opening string `json:"opening,omitempty"`
	// Results has one for each round that has ended.
	Results []Result `json:"results,omitempty"`
	Over    bool     `json:"over,omitempty"`
	Stopped bool     `json:"stopped,omitempty"`
}

// Contestant is a member who plays. Without a name they go by one derived from the id.
type Contestant struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// Phase is what a round waits for.
type Phase string

// The phases of a round.
const (
	Run     Phase = "run"
	Build   Phase = "build"
	Between Phase = "between"
)

// Computer stands for the computer where a builder's id would be. No member has this id.
const Computer = "computer"

// Round is one contestant's run.
type Round struct {
	// Number counts from 1.
	Number int   `json:"number"`
	Phase  Phase `json:"phase"`
	// Deadline, in Unix milliseconds, ends the turn, whose whole length is Seconds.
	Deadline int64 `json:"deadline"`
	Seconds  int   `json:"seconds"`
	// Renewed is set once the turn has had its clock back after an outage.
	Renewed bool `json:"renewed,omitempty"`
	// Route is a shortest win from here, or empty while the referee cannot find one.
	Route string `json:"route,omitempty"`
	// Best is the shortest win as of the latest edit, or of the start.
	Best Path `json:"best,omitempty"`
	// Trail is where the runner has been, and Slips are the steps of it that wasted moves.
	Trail Path  `json:"trail,omitempty"`
	Slips []int `json:"slips,omitempty"`
	// Moves were played. Wasted is by how many they fell short of the referee's.
	Moves     int `json:"moves,omitempty"`
	Wasted    int `json:"wasted,omitempty"`
	LivesLost int `json:"lives_lost,omitempty"`
	// Builds has one for each builder's turn that is over.
	Builds []Built `json:"builds,omitempty"`
}

// Path is a walk over the board, each cell as its row and column. Where one
// cell does not touch the next, a life was lost.
type Path [][2]int

// Built is what became of a builder's turn.
type Built struct {
	By string `json:"by"`
	// At is the row and column of the edit, or nil for a pass.
	At *[2]int `json:"at,omitempty"`
	// Added is how many moves longer the edit made the shortest win. It may be negative.
	Added int `json:"added,omitempty"`
}

// Points is what an edit that adds so many moves scores.
func Points(added int) int { return min(max(added, 0), MaxEditPoints) }

// Outcome is how a round ended for its runner.
type Outcome string

// The outcomes of a round.
const (
	Won  Outcome = "won"
	Lost Outcome = "lost"
	// Trapped is a runner whose own move left no way to win.
	Trapped Outcome = "trapped"
	// Wandered is one who wasted MaxWasted moves.
	Wandered  Outcome = "wandered"
	Forfeited Outcome = "forfeited"
)

// Result is how a round ended, and what its runner and each builder scored in it.
type Result struct {
	Outcome Outcome        `json:"outcome"`
	Points  map[string]int `json:"points"`
}

// Index is a contestant's place in the order, or -1.
func (m *Match) Index(member string) int {
	return slices.IndexFunc(m.Contestants, func(c Contestant) bool { return c.ID == member })
}

// Runner is who runs in a round.
func (m *Match) Runner(r *Round) string { return m.Contestants[r.Number-1].ID }

// Builder is who has a round's next edit, or "" once all are spent. The turns go
// round from the runner, so over a match everyone has each of them once.
func (m *Match) Builder(r *Round) string {
	count := len(m.Contestants)
	switch {
	case len(r.Builds) == Edits:
		return ""
	case count == 1:
		return Computer
	}
	return m.Contestants[(r.Number+len(r.Builds)%(count-1))%count].ID
}

// Turn is who a round waits for, or "" while its result shows.
func (m *Match) Turn(r *Round) string {
	switch r.Phase {
	case Run:
		return m.Runner(r)
	case Build:
		return m.Builder(r)
	}
	return ""
}

// Scores are every contestant's points so far, those of the round in play included.
func (m *Match) Scores(r *Round) map[string]int {
	playing := map[string]int{}
	if r.Number > len(m.Results) {
		playing = r.buildPoints()
	}
	scores := make(map[string]int, len(m.Contestants))
	for _, c := range m.Contestants {
		scores[c.ID] = playing[c.ID]
		for _, result := range m.Results {
			scores[c.ID] += result.Points[c.ID]
		}
	}
	return scores
}

func (r *Round) buildPoints() map[string]int {
	points := map[string]int{}
	for _, built := range r.Builds {
		points[built.By] += Points(built.Added)
	}
	return points
}

// Worth is what the runner would score by winning with no more mistakes.
func (r *Round) Worth() int { return max(WinPoints-r.Wasted-LifeCost*r.LivesLost, MinWinPoints) }

// MovesBeforeEdit is how many more moves the runner makes before a builder's turn.
// It means nothing once the edits are spent.
func (r *Round) MovesBeforeEdit() int { return MovesPerEdit*(len(r.Builds)+1) - r.Moves }

// Fits reports whether a round can be one of the match's. Stored data that fails this is damaged.
func (m *Match) Fits(r *Round) bool {
	return r != nil && r.Number >= 1 && max(r.Number, len(m.Results)) <= len(m.Contestants) &&
		(r.Phase != Between || len(m.Results) == r.Number)
}
