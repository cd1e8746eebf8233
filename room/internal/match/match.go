// Package match is the game that friends play on top of a grid game: each in turn runs
// a board while the others build against them. It holds the rules and the stored form
// of a match, and knows no room, clock or particular game.
//
// While the runner runs, every builder chooses an edit in secret. After a few moves comes
// a wave, in which all those edits land. Only a builder who has not chosen is waited for.
//
// What needs a search is the Referee's, and may run on any goroutine. A Table then
// takes the Referee's rulings and the time, and says what the match becomes.
package match

import "slices"

// The numbers of the game. The simulation in this package's tests checks them.
const (
	MaxContestants = 8
	// The first wave comes after FirstWave moves, or sooner on a short board, and each later one after
	// MovesPerWave more. MaxWaves ends the building in a very long round.
	FirstWave    = 4
	MovesPerWave = 5
	MaxWaves     = 30
	// SafeZone is how many rows and columns round the runner cannot be edited.
	SafeZone = 1
	// Peeks is how often in a round the referee tells a builder an edit's points beforehand.
	Peeks = 2
	// MaxEditPoints caps what one edit scores, so that one lucky wall does not settle a match.
	MaxEditPoints = 5
	// MaxAdded caps the moves that one edit adds. A bug that is out of step with the others can add hundreds.
	MaxAdded = 30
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

// Match is what changes no more than once a round. Like Round, it is immutable and stored as JSON.
type Match struct {
	// ID is the number of the change that started it.
	ID uint64 `json:"id"`
	// Contestants run in this order.
	Contestants []Contestant `json:"contestants,omitempty"`
	// Reruns come after them. They are the ids of runners who ran out of time, and were there at the end.
	Reruns []string `json:"reruns,omitempty"`
	// Computer is how well the computer builds against a lone contestant.
	Computer Skill `json:"computer,omitempty"`
	// Fresh gives each round a board of its own.
	Fresh bool `json:"fresh,omitempty"`
	// Opening is a shortest win from the room's start position.
	Opening string `json:"opening,omitempty"`
	// Results has one for each round that has ended.
	Results []Result `json:"results,omitempty"`
	// TieBreak is who was given one more point at the end, to settle a tie for first place.
	TieBreak string `json:"tie_break,omitempty"`
	Over     bool   `json:"over,omitempty"`
	Stopped  bool   `json:"stopped,omitempty"`
}

// Contestant is a member who plays. Without a name they go by one derived from the id.
type Contestant struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// These stand where a member's id would be: for the computer as a builder, and for the referee when it opens a door.
const (
	Computer   = "computer"
	Doorkeeper = "referee"
)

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
	// Added is the moves that each builder added, however many of them scored.
	Added map[string]int `json:"added,omitempty"`
	// Began is the number of the round's first change.
	Began uint64 `json:"began,omitempty"`
	// Away marks a round that was forfeited while its runner was not connected.
	Away bool `json:"away,omitempty"`
	// Wasted and LivesLost are those of a forfeited run. Its rerun begins with them, so that giving up a bad run gains nothing.
	Wasted    int `json:"wasted,omitempty"`
	LivesLost int `json:"lives_lost,omitempty"`
}

// Index is a contestant's place in the order, or -1.
func (m *Match) Index(member string) int {
	return slices.IndexFunc(m.Contestants, func(c Contestant) bool { return c.ID == member })
}

// Rounds is how many rounds the match has, as far as is known.
func (m *Match) Rounds() int { return len(m.Contestants) + len(m.Reruns) }

// Runner is who runs in the round with a number.
func (m *Match) Runner(round int) string {
	if round > len(m.Contestants) {
		return m.Reruns[round-len(m.Contestants)-1]
	}
	return m.Contestants[round-1].ID
}

// Builders are those who build in a round, in the order of its next wave. Each wave begins one builder further on.
func (m *Match) Builders(r *Round) []string {
	count := len(m.Contestants)
	if count == 1 {
		return []string{Computer}
	}
	runner := m.Index(m.Runner(r.Number))
	builders := make([]string, count-1)
	for i := range builders {
		builders[i] = m.Contestants[(runner+1+(r.Waves+i)%(count-1))%count].ID
	}
	return builders
}

// Turn is who a round waits for, or "" while its result shows.
func (m *Match) Turn(r *Round) string {
	switch r.Phase {
	case Run:
		return m.Runner(r.Number)
	case Build:
		return r.Waiting[0]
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
	if m.TieBreak != "" {
		scores[m.TieBreak]++
	}
	return scores
}

// breakTie is the one among several leaders whose edits added the most moves, if there is such a one.
func (m *Match) breakTie(r *Round) string {
	leaders := highest(m.Scores(r))
	added := map[string]int{}
	for _, id := range leaders {
		for _, result := range m.Results {
			added[id] += result.Added[id]
		}
	}
	if best := highest(added); len(leaders) > 1 && len(best) == 1 {
		return best[0]
	}
	return ""
}

// highest lists those with the highest number, in no order.
func highest(numbers map[string]int) (ids []string) {
	for id, number := range numbers {
		switch {
		case ids == nil || number > numbers[ids[0]]:
			ids = []string{id}
		case number == numbers[ids[0]]:
			ids = append(ids, id)
		}
	}
	return ids
}

// Fits reports whether a round can be one of the match's. Stored data that fails this is damaged.
func (m *Match) Fits(r *Round) bool {
	strangers := slices.ContainsFunc(m.Reruns, func(id string) bool { return m.Index(id) < 0 })
	return r != nil && !strangers && r.Number >= 1 && r.Waves >= 0 &&
		max(r.Number, len(m.Results)) <= m.Rounds() &&
		(r.Phase != Between || len(m.Results) == r.Number) &&
		(r.Phase != Build || len(r.Waiting) > 0)
}
