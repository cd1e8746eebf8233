package drafting

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gridroom/engine/own/spec"
)

// style is one way in which programs print boards. In left and right, %d is the row's number.
type style struct {
	shape                    spec.Board
	cells                    []string // The first is the ground. With two lines, each has a line end.
	head, left, right, under string
	foot, source             string
}

func (s style) print(b board) string {
	text := s.head
	for row, cells := range b {
		for line := range s.shape.Lines {
			var parts []string
			for _, cell := range cells {
				parts = append(parts, strings.Split(cell, "\n")[line])
			}
			whole := s.left + strings.Join(parts, s.shape.Separator) + s.right + "\n"
			text += strings.ReplaceAll(whole, "%d", fmt.Sprint(row+1))
		}
		text += s.under
	}
	return text + s.foot
}

// Each style is played as a game is, with a cell or two changing at a time. The shape is drafted, and then has to read every board back.
func TestShapesAreDraftedAndReadBack(t *testing.T) {
	shape := func(rows, columns, cell int, separator string) spec.Board {
		return spec.Board{Rows: rows, Columns: columns, Cell: cell, Separator: separator, Lines: 1}
	}
	ruled := strings.Repeat("+---", 6) + "+\n"
	corners := strings.Repeat("+   ", 6) + "+\n"
	for name, s := range map[string]style{
		"bars, with walls of bars": {shape: shape(5, 6, 3, "|"), cells: []string{" . ", "|||", "^_^", "(O)", "   "},
			head: ruled + "| Lives: 3   C A V E S  |\n" + ruled, left: "|", right: "|", under: ruled, foot: "\n> "},
		"corners only": {shape: shape(6, 6, 3, " "), cells: []string{"   ", "|||", "^~^", "###"},
			head: ruled + "|       S N A K E       |\n" + ruled + corners, left: " ", under: corners},
		"digits and trailing spaces": {shape: shape(8, 8, 1, " "), cells: []string{"1", "0", "2"}, head: "Game started\n", right: " "},
		"labels and a frame": {shape: shape(4, 5, 2, " "), cells: []string{"##", "  ", "01", "()"},
			head: "    00 01 02 03 04\n   ----------------\n", left: "0%d |", right: "|", foot: "   ----------------\n"},
		"labels on both sides": {shape: shape(5, 4, 1, " "), cells: []string{".", "x", "o"},
			head: "  A B C D  \n", left: "%d ", right: " %d"},
		"indented": {shape: shape(6, 7, 1, " "), cells: []string{".", "X", "O"},
			left: "    ", foot: "    1 2 3 4 5 6 7\nColumn: "},
		"tight": {shape: shape(7, 12, 1, ""), cells: []string{".", "#", "@", "$"}, head: "Score: 10\n"},
		"tight, in a frame": {shape: shape(5, 9, 1, ""), cells: []string{" ", "o", "@", "*"}, source: "#define HEIGHT 5\n#define WIDTH 9",
			head: "###########\n", left: "#", right: "#", foot: "###########\n"},
		"noughts and crosses": {shape: shape(3, 3, 3, "|"), cells: []string{"   ", " X ", " O "}, under: "---+---+---\n",
			source: `printf(" X "); printf(" O "); printf("   ");`},
		"box drawing": {shape: shape(4, 3, 1, "│"), cells: []string{"·", "█", "é"},
			head: "┌─┬─┬─┐\n", left: "│", right: "│", under: "├─┼─┼─┤\n"},
		"wide numbers": {shape: shape(4, 4, 6, "|"), cells: []string{"      ", "    2 ", "   16 ", "  128 "}, left: "|", right: "|"},
		"emoji":        {shape: shape(5, 6, 2, ""), cells: []string{"🟩", "🧱", "🐸", "  "}},
		"colours": {shape: shape(5, 6, 1, " "), cells: []string{".", "#", "@"},
			head: "\x1b[2J\x1b[H", left: "\x1b[32m", right: "\x1b[0m"},
		"a prompt before the first row": {shape: shape(5, 6, 1, " "), cells: []string{".", "#", "@"}, head: "Your move: ",
			source: "const int ROWS = 5;"},
		"two lines": {shape: spec.Board{Rows: 4, Columns: 9, Cell: 3, Lines: 2}, head: "\nLives: 3 Money: $20\n",
			cells: []string{"   \n . ", "004\n ->", "[B]\n . ", "   \n ~ ", "   \n ->"}},
	} {
		for seed := range uint64(5) {
			random := rand.New(rand.NewPCG(seed, 0))
			var outputs []string
			var boards []board
			changed := map[[2]int]string{}
			for range 12 {
				for range 2 {
					changed[[2]int{random.IntN(s.shape.Rows), random.IntN(s.shape.Columns)}] = s.cells[random.IntN(len(s.cells))]
				}
				b := make(board, s.shape.Rows)
				for row := range b {
					for col := range s.shape.Columns {
						b[row] = append(b[row], cmp.Or(changed[[2]int{row, col}], s.cells[0]))
					}
				}
				boards, outputs = append(boards, b), append(outputs, s.print(b))
			}
			got, found := guessShape(outputs, readSource(s.source))
			if !found || got != s.shape {
				t.Errorf("%s, seed %d: drafted %+v, want %+v", name, seed, got, s.shape)
				continue
			}
			g := &spec.Game{Board: got}
			for _, line := range strings.Split(strings.Join(s.cells, "\n"), "\n") {
				g.Cells = append(g.Cells, spec.Cell{Text: line})
			}
			if read := g.Read(strings.Join(outputs, "")).Boards; !reflect.DeepEqual(read, boards) {
				t.Errorf("%s, seed %d: read %q, want %q", name, seed, read, boards)
			}
		}
	}
}
