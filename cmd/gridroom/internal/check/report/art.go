package report

import (
	"fmt"
	"html/template"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

const (
	// cellUnits is the side of a cell in the art, and edgeUnits the room for the numbers beside a board.
	cellUnits, edgeUnits = 64, 42
)

// art draws one page's boards. A class's boards have most of their rows in common,
// so each different row is defined once, and a board only names its rows.
type art struct {
	// sheet has a symbol for each tile and piece.
	sheet string
	own   *spec.Game
	// ids has the id of each drawing in defs.
	ids  map[string]string
	defs strings.Builder
}

// figure is one side of a finding, ready for the page.
type figure struct {
	Title, Text string
	Board       template.HTML
}

func (a *art) sides(f check.Finding) []figure {
	want, got := f.Titles()
	return []figure{{want, f.Want.Text, a.board(f, f.Want.Board)}, {got, f.Got.Text, a.board(f, f.Got.Board)}}
}

// definitions must come after the last board.
func (a *art) definitions() template.HTML {
	if a.defs.Len() == 0 {
		return ""
	}
	return template.HTML(a.sheet + `<svg class="art" width="0" height="0" aria-hidden="true"><defs>` + a.defs.String() + `</defs></svg>`)
}

// use places a drawing, and defines it if it is new.
func (a *art) use(drawing string, x, y int) string {
	if a.ids[drawing] == "" {
		a.ids[drawing] = fmt.Sprint("d", len(a.ids))
		fmt.Fprintf(&a.defs, `<g id="%s">%s</g>`, a.ids[drawing], drawing)
	}
	return fmt.Sprintf(`<use href="#%s" x="%d" y="%d"/>`, a.ids[drawing], x, y)
}

func (a *art) board(f check.Finding, board transcript.Board) template.HTML {
	if board == nil {
		return ""
	}
	if a.own != nil {
		return table(a.own, f, board)
	}
	height, width := len(board), len(board[0])
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg class="board" viewBox="-%d -%[1]d %d %d" role="img" aria-label="%s">`,
		edgeUnits, width*cellUnits+edgeUnits, height*cellUnits+edgeUnits, template.HTMLEscapeString(strings.Join(board, " / ")))
	ground := a.groundOf(board, f.Ground)
	for row := range board {
		svg.WriteString(a.use(a.row(board, ground, row), 0, row*cellUnits))
	}
	svg.WriteString(a.use(numbers(height, width), 0, 0))
	const ring = `<rect class="mark" width="64" height="64" rx="10"/><rect class="mark inner" width="64" height="64" rx="10"/>`
	for _, cell := range f.Want.Board.Unlike(f.Got.Board) {
		svg.WriteString(a.use(ring, cell.Col*cellUnits, cell.Row*cellUnits))
	}
	return template.HTML(svg.String() + "</svg>")
}

func (a *art) has(symbol string) bool { return strings.Contains(a.sheet, `id="`+symbol+`"`) }

func pieceSymbol(glyph byte) string { return fmt.Sprint("piece-", glyph) }

// groundOf stands each piece on the true ground, so that a bug in the water is drawn there.
func (a *art) groundOf(board, truth transcript.Board) transcript.Board {
	ground := board
	for row, glyphs := range board {
		for col := range len(glyphs) {
			if cell := (engine.Cell{Row: row, Col: col}); truth.At(cell) != 0 && a.has(pieceSymbol(glyphs[col])) {
				ground = ground.With(cell, truth.At(cell))
			}
		}
	}
	return ground
}

func (a *art) row(board, ground transcript.Board, row int) string {
	var svg strings.Builder
	for col := range len(board[row]) {
		x := col * cellUnits
		for i, symbol := range []string{tileSymbol(ground, engine.Cell{Row: row, Col: col}), pieceSymbol(board[row][col])} {
			if a.has(symbol) {
				fmt.Fprintf(&svg, `<use href="#%s" x="%d" width="64" height="64"/>`, symbol, x)
			} else if i == 0 {
				fmt.Fprintf(&svg, `<rect x="%d" width="64" height="64" fill="#fff"/><text class="letter" x="%d" y="32">%s</text>`,
					x, x+cellUnits/2, template.HTMLEscapeString(ground[row][col:col+1]))
			}
		}
	}
	return svg.String()
}

// numbers go down the left edge and along the top.
func numbers(height, width int) string {
	var svg strings.Builder
	for row := range height {
		fmt.Fprintf(&svg, `<text class="edge" x="-22" y="%d">%d</text>`, row*cellUnits+cellUnits/2, row)
	}
	for col := range width {
		fmt.Fprintf(&svg, `<text class="edge" x="%d" y="-20">%d</text>`, col*cellUnits+cellUnits/2, col)
	}
	return svg.String()
}

// tileSymbol is named for the glyph, and whether the cells left and right have it too.
func tileSymbol(ground transcript.Board, cell engine.Cell) string {
	id := fmt.Sprint("tile-", ground.At(cell), "-")
	for _, side := range []int{-1, 1} {
		if ground.At(engine.Cell{Row: cell.Row, Col: cell.Col + side}) == ground.At(cell) {
			id += "1"
		} else {
			id += "0"
		}
	}
	return id
}
