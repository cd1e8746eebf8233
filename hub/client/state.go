package client

import (
	"encoding/json"
	"fmt"
)

// State is a room as one member sees it. Its maps and slices are shared between
// callers, who must not change them.
type State struct {
	// Seq counts the room's changes up to this state.
	Seq int64 `json:"-"`
	// JSON is the whole state, with what has no field here. Its keys are
	// sorted, so equal states have equal bytes.
	JSON json.RawMessage `json:"-"`

	Game string `json:"game"`
	// Status is "playing", "won" or "lost".
	Status string `json:"status"`
	Height int    `json:"height"`
	Width  int    `json:"width"`
	// Rows is the ground, by row from 0 at the top, one ASCII glyph a cell.
	Rows map[int]string `json:"rows"`
	// Pieces are what moves. Moves steer "player".
	Pieces map[string]Piece `json:"pieces"`
	// Stats holds float64 counts, such as "turns", and bool flags.
	Stats map[string]any `json:"stats"`
	// Seat is who plays; its ID is empty when nobody does.
	Seat Member `json:"seat"`
	// Poll is nil when there is none.
	Poll *Poll `json:"poll"`
}

// Piece is something that moves over the ground.
type Piece struct {
	Glyph string `json:"glyph"`
	Row   int    `json:"row"`
	Col   int    `json:"col"`
	// Facing is "left", "right" or empty.
	Facing string `json:"facing"`
}

// Member is someone in a room.
type Member struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Poll is a vote on the next move, or a question.
type Poll struct {
	ID      int64    `json:"id"`
	Kind    string   `json:"kind"`
	Choices []string `json:"choices"`
	Open    bool     `json:"open"`
	// Tally counts the votes by choice, once the poll has closed.
	Tally map[string]int `json:"tally"`
}

// object is a JSON object, the form in which a state takes patches.
type object = map[string]any

func decodeState(seq int64, tree object) (State, error) {
	encoded, err := json.Marshal(tree)
	state := State{Seq: seq, JSON: encoded}
	if err == nil {
		err = json.Unmarshal(encoded, &state)
	}
	if err != nil {
		return State{}, fmt.Errorf("reading state %d: %w", seq, err)
	}
	return state, nil
}

// merge applies a JSON Merge Patch (RFC 7396) in place. The libraries re-encode
// the whole document for each patch; this costs only the patch's size, which
// lets one process follow a room as thousands of members.
func merge(target, patch object) object {
	if target == nil {
		target = object{}
	}
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(target, key)
		case object:
			child, _ := target[key].(object)
			target[key] = merge(child, value)
		default:
			target[key] = value
		}
	}
	return target
}
