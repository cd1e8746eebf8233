// Package quiz holds what the games' predictions share.
//
// A prediction's choices exclude one another, so exactly one is right. That is
// why a refusal is a single choice: several reasons can hold at once.
package quiz

import (
	"fmt"
	"slices"

	"gridroom/engine"
	"gridroom/engine/internal/command"
	"gridroom/engine/internal/grid"
)

// Refused is the outcome of a command that the rules do not allow.
var Refused = engine.Choice{ID: "refused", Label: "Nothing: it is refused"}

// Question asks about a command; player is who a move steers, such as "the frog".
func Question(player string, c engine.Command) string {
	if c.Move {
		return fmt.Sprintf("What happens if %s goes %s?", player, command.Direction(c).Name)
	}
	return fmt.Sprintf("What will “%s” do?", c.Text)
}

// FirstOf is the first of the event types that happened, or else fallback.
func FirstOf(events []engine.Event, fallback string, types ...string) string {
	for _, kind := range types {
		if slices.ContainsFunc(events, func(e engine.Event) bool { return e.Type == kind }) {
			return kind
		}
	}
	return fallback
}

// Tile gives the choices for put or erase, and the right one if the edit is
// accepted. thing names what is put, and empty is the glyph of bare ground.
func Tile(edit engine.Command, thing string, empty byte, before, after engine.State) ([]engine.Choice, string) {
	cell := command.Cell(edit)
	if edit.Verb == "erase" {
		choices := []engine.Choice{
			{ID: "emptied", Label: "That cell ends up empty"},
			{ID: "uncovered", Label: "Something underneath is uncovered"},
			Refused,
		}
		if grid.At(after.Rows, cell) != empty {
			return choices, "uncovered"
		}
		return choices, "emptied"
	}
	choices := []engine.Choice{
		{ID: "placed", Label: fmt.Sprintf("That cell holds %s, and no other cell changes", thing)},
		{ID: "moved", Label: fmt.Sprintf("That cell holds %s, taken from another cell", thing)},
		Refused,
	}
	if old, ok := grid.Find(before.Rows, edit.Glyph); ok && grid.At(after.Rows, old) != edit.Glyph {
		return choices, "moved"
	}
	return choices, "placed"
}

// TileRule is the rule of an accepted put or erase, given the answer from Tile.
func TileRule(answer string) string {
	switch answer {
	case "placed":
		return "put-tile"
	case "moved":
		return "put-moves"
	}
	return "erase-tile"
}
