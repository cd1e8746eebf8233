package transcript

import (
	"slices"
	"strings"
)

// Walls is a board whose floor is blank, and which is known by where its walls
// are. It must have a wall below its first row.
type Walls Board

const wall = '#'

// Readable reports whether the board has the walls to be known by.
func (w Walls) Readable() bool { return w.anchorRow() > 0 }

// anchorRow is the first row with a wall, but for row 0, which may follow a prompt.
func (w Walls) anchorRow() int {
	return 1 + slices.IndexFunc(w[1:], func(row string) bool { return strings.IndexByte(row, wall) >= 0 })
}

// Cells counts a board's cells.
func (w Walls) Cells() int { return len(w) * len(w[0]) }

// Read finds the boards in text that Clean has returned.
func (w Walls) Read(text string) Transcript { return readGlyphs(text, w) }

func (w Walls) height() int { return len(w) }

// mayBeRow is true of any line, since a row may be all floor.
func (w Walls) mayBeRow(string) bool { return true }

func (w Walls) read(lines []string) (Board, int, int) {
	anchor := w.anchorRow()
	firstWall := strings.IndexByte(lines[anchor], wall)
	if firstWall < 0 {
		return nil, 0, -1
	}
	// Cells are side by side, or a space apart.
	for stride := 1; stride <= 2; stride++ {
		// The second guess is for a row whose first wall is wrong.
		indents := []int{
			firstWall - stride*strings.IndexByte(w[anchor], wall),
			len(lines[anchor]) - len(strings.TrimLeft(lines[anchor], margin)),
		}
		for _, indent := range slices.Compact(indents) {
			start := indent
			if lastWall := strings.LastIndexByte(w[0], wall); lastWall >= 0 {
				start = strings.LastIndexByte(lines[0], wall) - stride*lastWall
			}
			if indent < 0 || start < 0 {
				continue
			}
			board := w.cut(lines, start, indent, stride)
			if likeness := w.likeness(board); likeness >= 0 {
				return board, min(start, len(lines[0])), likeness
			}
		}
	}
	return nil, 0, -1
}

// cut takes the cells from lines, of which the first begins at start and the others at indent.
func (w Walls) cut(lines []string, start, indent, stride int) Board {
	board := make(Board, len(w))
	for row, line := range lines {
		from := indent
		if row == 0 {
			from = start
		}
		cells := []byte(strings.Repeat(" ", len(w[0])))
		for col := range cells {
			// Some programs draw the floor as dots.
			if at := from + col*stride; at < len(line) && line[at] != '\n' && line[at] != '.' {
				cells[col] = glyphOf(rune(line[at]))
			}
		}
		board[row] = string(cells)
	}
	return board
}

// likeness counts the cells that are rightly wall or not wall. It is negative unless
// seven in eight are, and three in four of the walls are there.
func (w Walls) likeness(board Board) int {
	alike, walls, wallsShown := 0, 0, 0
	for row, glyphs := range w {
		for col := range len(glyphs) {
			isWall, showsWall := glyphs[col] == wall, board[row][col] == wall
			if isWall == showsWall {
				alike++
			}
			if isWall {
				walls++
			}
			if isWall && showsWall {
				wallsShown++
			}
		}
	}
	if alike*8 < len(w)*len(w[0])*7 || wallsShown*4 < walls*3 {
		return -1
	}
	return alike
}
