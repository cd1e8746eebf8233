package question

import (
	"fmt"
	"strings"

	"gridroom/engine"
)

// names are a game's words for its glyphs and, if it is a program, for the lines of its cells' texts.
type names struct {
	glyphs, texts map[string]string
	// first is the number of the top row and of the left column.
	first int
}

func namesOf(game engine.Game) names {
	words := names{glyphs: map[string]string{}}
	info := game.Info()
	for _, glyph := range info.Glyphs {
		words.glyphs[glyph.Glyph] = glyph.Name
	}
	if info.Program != nil {
		words.texts, words.first = map[string]string{}, info.Program.First
		for _, cell := range info.Program.Cells {
			words.texts[cell.Text] = cell.Name
		}
	}
	return words
}

// place says where a cell is, in the game's own numbers.
func (n names) place(cell engine.Cell) string {
	return fmt.Sprintf("row %d, column %d", cell.Row+n.first, cell.Col+n.first)
}

// ofCell names what cellsOf gives. A line that the description does not list is quoted, and a blank one is left out.
func (n names) ofCell(cell string) string {
	if n.texts == nil {
		return n.glyphs[cell]
	}
	var layers []string
	for line := range strings.SplitSeq(cell, "\n") {
		shown := strings.TrimSpace(line)
		switch name, listed := n.texts[line]; {
		case listed && (shown != "" || line == cell):
			layers = append(layers, name)
		case shown != "":
			layers = append(layers, "“"+shown+"”")
		}
	}
	if len(layers) == 0 {
		return "empty"
	}
	return strings.Join(layers, " over ")
}
