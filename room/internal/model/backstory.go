package model

// Backstory is what a room knows of its position that the board itself does not show.
// It goes back with the board on an undo or a rewind.
type Backstory struct {
	// Cause is the type of the event that lost the game. CauseText is its text, unless that event was the move itself.
	Cause     string `json:"cause,omitempty"`
	CauseText string `json:"cause_text,omitempty"`
	// Loaded is the change that put up the level, and Edited whether it has been since.
	Loaded uint64 `json:"loaded,omitempty"`
	Edited bool   `json:"edited,omitempty"`
	// Unkept counts this game's edits that the start position could not take.
	Unkept int `json:"unkept,omitempty"`
}

// Restarted is the backstory of a new game on the same level.
func (b Backstory) Restarted() Backstory { return Backstory{Loaded: b.Loaded, Edited: b.Edited} }

// After is the backstory once a command has led to some events.
func (b Backstory) After(events []Event) Backstory {
	for i, event := range events {
		if event.Type == "lost" && i > 0 {
			cause := events[i-1]
			b.Cause = cause.Type
			if !cause.Terse && !cause.Secret {
				b.CauseText = cause.Text
			}
		}
		if event.Unkept && !event.Secret {
			b.Unkept++
		}
	}
	return b
}
