package match

import "slices"

// Phase is what a round waits for.
type Phase string

// The phases of a round. Build lasts from the start of a wave until its last builder has built or passed.
const (
	Run     Phase = "run"
	Build   Phase = "build"
	Between Phase = "between"
)

// Round is one contestant's run.
type Round struct {
	// Number counts from 1, and Began is the number of the round's first change.
	Number int    `json:"number"`
	Began  uint64 `json:"began,omitempty"`
	Phase  Phase  `json:"phase"`

	// TurnID goes up by one with every turn, and each move is a turn. RunFrom is that of the first move since the last wave.
	TurnID  uint64 `json:"turn_id,omitempty"`
	RunFrom uint64 `json:"run_from,omitempty"`
	// Deadline, in Unix milliseconds, ends the turn, whose whole length is Seconds. Both are 0 if it has no clock.
	Deadline int64 `json:"deadline"`
	Seconds  int   `json:"seconds"`
	// Away is set while the runner's clock runs and they are not connected.
	Away bool `json:"away,omitempty"`

	// Route is a shortest win from here, or empty while the referee cannot find one.
	Route string `json:"route,omitempty"`
	// Best is the shortest win as of the latest edit that changed it, or of the start.
	Best Path `json:"best,omitempty"`
	// Trail is where the runner has been, and Slips are the steps of it that wasted moves.
	Trail Path  `json:"trail,omitempty"`
	Slips []int `json:"slips,omitempty"`
	// Moves were played. Wasted is by how many they fell short of the referee's.
	Moves  int `json:"moves,omitempty"`
	Wasted int `json:"wasted,omitempty"`
	// LivesLost cost points. LivesSpent were lost on a shortest win, and cost none.
	LivesLost  int `json:"lives_lost,omitempty"`
	LivesSpent int `json:"lives_spent,omitempty"`

	// Waves are over. The next, or the one under way, comes after WaveAt moves; 0 means that there is none.
	Waves  int `json:"waves,omitempty"`
	WaveAt int `json:"wave_at,omitempty"`
	// MovesAtWave were played before the last wave.
	MovesAtWave int `json:"moves_at_wave,omitempty"`
	// DoorDue is set from the end of a wave until the referee has looked whether the next needs a door.
	DoorDue bool `json:"door_due,omitempty"`
	// Door is the row and column of the one that it opened since the last wave, after DoorMove moves.
	Door     *[2]int `json:"door,omitempty"`
	DoorMove int     `json:"door_move,omitempty"`
	// Barren is set if the referee found no door, and nothing on Route that would score in the next wave.
	// That holds for as long as the runner keeps to Route.
	Barren bool `json:"barren,omitempty"`
	// Waiting are the builders who have yet to build in the wave under way. The first has the turn.
	Waiting []string `json:"waiting,omitempty"`
	// Builders are by id. One who has done nothing yet may be missing.
	Builders map[string]Builder `json:"builders,omitempty"`
	// Builds has one for each builder's turn that is over.
	Builds []Built `json:"builds,omitempty"`
}

// Path is a walk over the board, each cell as its row and column. Where one
// cell does not touch the next, a life was lost.
type Path [][2]int

// Builder is what a round remembers of one builder. Nobody else is shown it.
type Builder struct {
	// Plan is what they have chosen for their next turn, if they have.
	Plan *Plan `json:"plan,omitempty"`
	// Peek is the latest edit whose points they were told since their last turn. Peeked counts the round's peeks.
	Peek   *Plan `json:"peek,omitempty"`
	Peeked int   `json:"peeked,omitempty"`
	// Since is the first turn after their last. A choice that was made before it was meant for a turn that is over.
	Since uint64 `json:"since,omitempty"`
	// Dozing is set when their clock ran out. No wave waits for them again until they choose something.
	Dozing bool `json:"dozing,omitempty"`
}

// Plan is an edit that has not been made. On a moving river it rides with its row.
type Plan struct {
	// Command is empty for a pass.
	Command string `json:"command,omitempty"`
	// Added is what it adds to the shortest win, once the referee has said.
	Added *int `json:"added,omitempty"`
}

// Built is what became of a builder's turn.
type Built struct {
	By string `json:"by"`
	// Move is how many moves the runner had made.
	Move int `json:"move,omitempty"`
	// At is the row and column of the edit, or nil if none was made.
	At *[2]int `json:"at,omitempty"`
	// Added is how many moves longer the edit made the shortest win. It may be negative.
	Added int `json:"added,omitempty"`
	// Missed marks a plan that the referee no longer allowed when its turn came.
	Missed bool `json:"missed,omitempty"`
}

// Points is what an edit that adds so many moves scores.
func Points(added int) int { return min(max(added, 0), MaxEditPoints) }

func (r *Round) buildPoints() map[string]int {
	points := map[string]int{}
	for _, built := range r.Builds {
		points[built.By] += Points(built.Added)
	}
	return points
}

// Worth is what the runner would score by winning with no more mistakes.
func (r *Round) Worth() int { return max(WinPoints-r.Wasted-LifeCost*r.LivesLost, MinWinPoints) }

// Awaits reports whether the wave under way waits for a builder.
func (r *Round) Awaits(builder string) bool { return slices.Contains(r.Waiting, builder) }

// Since is r without the part of its lists that an earlier state of the same round had. A round is
// stored with every move, and would otherwise take more space each time. Then puts the two together again.
func (r *Round) Since(earlier *Round) *Round {
	later := *r
	later.Trail = r.Trail[len(earlier.Trail):]
	later.Slips = r.Slips[len(earlier.Slips):]
	later.Builds = r.Builds[len(earlier.Builds):]
	if slices.Equal(r.Best, earlier.Best) {
		later.Best = nil
	}
	return &later
}

// Then is the round after what Since returned.
func (r *Round) Then(later Round) *Round {
	later.Trail = slices.Concat(r.Trail, later.Trail)
	later.Slips = slices.Concat(r.Slips, later.Slips)
	later.Builds = slices.Concat(r.Builds, later.Builds)
	if later.Best == nil {
		later.Best = r.Best
	}
	return &later
}
