package question

import (
	"strings"

	"gridroom/engine"
)

// maxSide bounds a picture, so that a question costs the same on any board. Every
// assignment's own board fits whole.
const maxSide = 13

// maxProgramSide is the same for a lecturer's own game, where boards of 15 are common.
const maxProgramSide = 16

// Picture is a position, or the part of it that matters.
type Picture struct {
	// Top and Left are the board's numbers for the first row and column.
	Top  int      `json:"top"`
	Left int      `json:"left"`
	Rows []string `json:"rows"`
	// Cells are the texts of a program's cells, as engine.Screen has them.
	Cells []string `json:"cells,omitempty"`
	// Pieces keep the board's numbers.
	Pieces map[string]engine.Piece `json:"pieces"`
	Status engine.Status           `json:"status"`
	Flags  map[string]bool         `json:"flags,omitempty"`
	// Caption says what matters but cannot be drawn, such as lives.
	Caption string `json:"caption,omitempty"`
}

// frame is a block of cells. Its bottom row and right column are just outside it.
type frame struct{ top, left, bottom, right int }

// frameAround is the largest frame on a board with a cell as near its middle as can be.
func frameAround(position engine.State, cell engine.Cell) frame {
	side := maxSide
	if position.Program != nil {
		side = maxProgramSide
	}
	top := max(min(cell.Row-side/2, position.Height()-side), 0)
	left := max(min(cell.Col-side/2, position.Width()-side), 0)
	return frame{top, left, min(top+side, position.Height()), min(left+side, position.Width())}
}

func (f frame) holds(cell engine.Cell) bool {
	return cell.Row >= f.top && cell.Row < f.bottom && cell.Col >= f.left && cell.Col < f.right
}

func (f frame) picture(position engine.State) Picture {
	picture := Picture{Top: f.top, Left: f.left, Pieces: map[string]engine.Piece{}, Status: position.Status, Flags: position.Flags}
	for _, row := range position.Rows[f.top:f.bottom] {
		picture.Rows = append(picture.Rows, row[f.left:f.right])
	}
	for row := f.top; row < f.bottom && position.Program != nil; row++ {
		picture.Cells = append(picture.Cells, strings.Join(cellsOf(position, row)[f.left:f.right], "\t"))
	}
	for id, piece := range position.Pieces {
		if f.holds(piece.Cell) {
			picture.Pieces[id] = piece
		}
	}
	return picture
}

// cellsOf is what is in each cell of a row: its glyph, or its own text if a program printed it.
func cellsOf(position engine.State, row int) []string {
	if position.Program != nil {
		return position.Program.Screen.Row(row)
	}
	return strings.Split(position.Rows[row], "")
}

// focus is the cell that a command is about: the one that it names, or else the
// player's. In a game with no player that is the top left.
func focus(position engine.State, command engine.Command) engine.Cell {
	cell := position.Pieces[engine.Player].Cell
	if len(command.Numbers) > 0 {
		cell.Row = command.Numbers[0]
	}
	if len(command.Numbers) > 1 {
		cell.Col = command.Numbers[1]
	}
	return cell
}

// Scene is the public part of the board that a question was about: around its
// marked piece if it has one, or else around its command.
func Scene(position engine.State, command engine.Command, mark *Mark) Picture {
	cell := focus(position, command)
	if mark != nil {
		cell = mark.Cell
	}
	scene, stats := frameAround(position, cell).picture(position.Public()), statsOf(position)
	scene.Caption = stats.caption(subjectsOf(stats))
	return scene
}
