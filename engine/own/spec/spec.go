// Package spec describes a game whose rules are a lecturer's own console program: its
// folder, its game.toml, what may be typed, and how to read a board from what it prints.
// It runs no program.
package spec

import (
	"fmt"
	"strings"
)

// The limits on a game's description. They bound what a room stores and sends for one move.
const (
	MaxSide       = 60       // Rows, and columns, of a board.
	MaxCellWidth  = 12       // Characters in one line of a cell.
	MaxCellLines  = 4        // Lines of text in a row.
	MaxCells      = 90       // Entries of [cells]. Each needs a printable ASCII glyph of its own.
	MaxCounts     = 16       // Entries of [counts].
	MaxCommands   = 64       // Entries of commands.
	MaxCommand    = 200      // Bytes in a command, as described and as typed.
	MaxFiles      = 500      // Levels, and examples.
	MaxInputLines = 5000     // Lines of one game's input, and so of a level or an example.
	MaxInputBytes = 64 << 10 // Bytes of the same, and of game.toml.
)

// Game is a game's folder, as Load read it. It is plain data that nothing changes after
// Load, so it survives encoding/json and is safe for concurrent use.
type Game struct {
	Name    string // The folder's name.
	Dir     string `json:"-"` // It is a path of this machine, so it is never sent.
	Title   string
	Summary string
	// SetupEnds is the line of a level that ends its set-up commands, or "".
	SetupEnds string
	// Sources are relative to Dir. A game.wasm that was built some other way has none.
	Sources []string
	// Won and Lost are texts that the program prints when a game ends.
	Won, Lost     []string
	SecretSetup   bool
	ShareExamples bool
	Commands      []Command
	Board         Board
	Counts        []Count // In the file's order.
	Cells         []Cell  // In the file's order.
	// Levels and Examples are sorted by name. There is at least one level.
	Levels, Examples []Input

	top value // The file as it was parsed, for Where.
}

// Where names the line of game.toml that has a key, such as ("counts", "lives"). It is only for a game that Load returned.
func (g *Game) Where(keys ...string) string {
	at := g.top
	for _, key := range keys {
		at = at.child(key, nil)
	}
	return fmt.Sprintf("%s:%d", at.doc.file, at.line())
}

// Board is the shape of a board as the program prints it.
type Board struct {
	Rows, Columns int
	Cell          int    // Characters in one line of a cell.
	Lines         int    // Lines of text in a row.
	Separator     string // Between cells, and perhaps round them.
	First         int    // What commands call the top row and the left column: 0 or 1.
}

// Count is a number that the program prints. In Pattern, {} stands for it.
type Count struct{ Name, Pattern string }

// Cell is one entry of [cells].
type Cell struct {
	Text, Name, Look string
	Player           bool
	// Glyph is printable ASCII, differs from every other cell's, and is never Unlisted.
	Glyph byte
}

// Unlisted is the glyph of a cell that [cells] does not list.
const Unlisted = '?'

// Input is a level or an example. Text has gone through Clean.
type Input struct{ Name, Text string }

// Layers returns what is listed for each line of a cell, with nil for a line that is not listed.
func (g *Game) Layers(cell string) []*Cell {
	layers := make([]*Cell, 0, g.Board.Lines)
	for line := range strings.SplitSeq(cell, "\n") {
		layers = append(layers, g.listed(line))
	}
	return layers
}

func (g *Game) listed(text string) *Cell {
	for i := range g.Cells {
		if g.Cells[i].Text == text {
			return &g.Cells[i]
		}
	}
	return nil
}

// assignGlyphs gives each cell a glyph that recalls its text or its name. Cells that show
// a single character choose first, so that they keep it.
func assignGlyphs(cells []Cell) {
	taken := map[byte]bool{Unlisted: true}
	choose := func(cell *Cell, wishes string) {
		for _, glyph := range []byte(wishes) {
			if cell.Glyph == 0 && glyph > ' ' && glyph <= '~' && !taken[glyph] {
				cell.Glyph, taken[glyph] = glyph, true
			}
		}
	}
	for i := range cells {
		if shown := strings.TrimSpace(cells[i].Text); len(shown) == 1 {
			choose(&cells[i], shown)
		}
	}
	for i := range cells {
		cell := &cells[i]
		switch {
		case cell.Player:
			choose(cell, "P@")
		case strings.TrimSpace(cell.Text) == "":
			choose(cell, "._")
		}
		choose(cell, cell.Text+cell.Name)
		for glyph := '~'; glyph > ' '; glyph-- {
			choose(cell, string(glyph))
		}
	}
}
