package engine

// Options are a game's options by name. In a State each value is an int64, a
// bool or a string. As input, a whole float64, an int or a json.Number also
// stands for an integer.
type Options map[string]any

// OptionInfo describes one option of a game.
type OptionInfo struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Kind is "integer", "boolean" or "choice".
	Kind    string   `json:"kind"`
	Choices []string `json:"choices,omitempty"`
	Min     int64    `json:"min,omitempty"`
	Max     int64    `json:"max,omitempty"`
	Default any      `json:"default,omitempty"`
}
