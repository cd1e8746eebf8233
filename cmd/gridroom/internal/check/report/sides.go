package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// maxRows and maxCols are the most of a board that fits beside another.
const maxRows, maxCols = 12, 11

// maxBeside is the widest side that another may stand beside. Wider ones are drawn one above the other.
const maxBeside = 37

// mostCols is how many columns of a board are shown.
func (p *page) mostCols() int {
	if p.own != nil {
		return max(3, (lineWidth-2*len(indent))/(p.own.Board.Cell+2))
	}
	return maxCols
}

// sides draws what each program prints, in two columns.
func (p *page) sides(f check.Finding) {
	if f.Want.Board == nil && f.Want.Text == "" && (f.Got.Board == nil || f.Kind != check.Wrong) && f.Got.Text == f.Crash {
		return
	}
	wrong := f.Want.Board.Unlike(f.Got.Board)
	corner := p.cornerOf(f, wrong)
	wantTitle, gotTitle := f.Titles()
	want := p.side(wantTitle, f.Want, wrong, corner, onGreen)
	got := p.side(gotTitle, f.Got, wrong, corner, onRed)
	if f.Got.Text == f.Crash && f.Crash != "" {
		got = []column{got[0], {"(it crashes)", len("(it crashes)")}}
	}
	width := len("Expected") + 12
	for _, c := range want {
		width = max(width, c.width)
	}
	if p.own != nil && width > maxBeside {
		want, got = slices.Concat(want, []column{{}}, got), nil
	}
	for i := range max(len(want), len(got)) {
		var left, right column
		if i < len(want) {
			left = want[i]
		}
		if i < len(got) {
			right = got[i]
		}
		p.line(indent, left.text, strings.Repeat(" ", width+3-left.width), right.text)
	}
	p.line()
}

// column is one line of one side, and its width without the styles.
type column struct {
	text  string
	width int
}

// cornerOf is the top left of the part to show, of a board too large to show whole.
func (p *page) cornerOf(f check.Finding, wrong []engine.Cell) engine.Cell {
	board := f.Want.Board
	if board == nil {
		board = f.Got.Board
	}
	focus := wrong
	if p.own == nil {
		focus = slices.Concat(wrong, board.Find('P'))
	}
	if focus == nil {
		return engine.Cell{}
	}
	return engine.Cell{
		Row: max(0, min(focus[0].Row-maxRows/2, len(board)-maxRows)),
		Col: max(0, min(focus[0].Col-p.mostCols()/2, len(board.Row(0))-p.mostCols())),
	}
}

func (p *page) side(title string, side check.Side, wrong []engine.Cell, corner engine.Cell, mark string) []column {
	columns := []column{{p.styled(bold, title), len(title)}}
	if board := side.Board; board != nil {
		end := engine.Cell{Row: min(len(board), corner.Row+maxRows), Col: min(len(board.Row(0)), corner.Col+p.mostCols())}
		rows := p.glyphRows
		if p.own != nil {
			rows = p.wideRows
		}
		columns = append(columns, rows(board, wrong, corner, end, mark)...)
	}
	for line := range strings.Lines(transcript.Clean(side.Text)) {
		line = strings.TrimRight(line, "\n ")
		if line != "" {
			columns = append(columns, column{line, utf8.RuneCountInString(line)})
		}
	}
	if len(columns) == 1 {
		return append(columns, column{"(nothing)", len("(nothing)")})
	}
	return columns
}

func (p *page) glyphRows(board transcript.Board, wrong []engine.Cell, corner, end engine.Cell, mark string) (columns []column) {
	width, header := 3+3*(end.Col-corner.Col), "   "
	for col := corner.Col; col < end.Col; col++ {
		header += fmt.Sprintf("%2d ", col)
	}
	columns = append(columns, column{p.styled(dim, header), width})
	for row := corner.Row; row < end.Row; row++ {
		text := p.styled(dim, fmt.Sprintf("%2d ", row))
		for col := corner.Col; col < end.Col; col++ {
			glyph := board[row][col : col+1]
			if slices.Contains(wrong, engine.Cell{Row: row, Col: col}) {
				text += p.styled(mark, "["+glyph+"]")
			} else {
				text += " " + glyph + " "
			}
		}
		columns = append(columns, column{text, width})
	}
	return columns
}
