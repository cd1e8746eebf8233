package report

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// This file draws the boards of a lecturer's own game, whose cells may be several characters wide and several lines high.

// cellLine is one line of a cell's text.
func cellLine(cell string, line int) string {
	lines := strings.Split(cell, "\n")
	return lines[min(line, len(lines)-1)]
}

// asPrinted is a board with nothing but the game's separator between its cells.
func asPrinted(game *spec.Game, board transcript.Board) string {
	var text strings.Builder
	for _, cells := range board.Cells() {
		for line := range game.Board.Lines {
			parts := make([]string, len(cells))
			for col, cell := range cells {
				parts[col] = cellLine(cell, line)
			}
			text.WriteString(strings.Join(parts, game.Board.Separator) + "\n")
		}
	}
	return text.String()
}

// wideRows draws part of a board for a terminal. Cells often have brackets of their own, so arrows mark the wrong ones.
func (p *page) wideRows(board transcript.Board, wrong []engine.Cell, corner, end engine.Cell, mark string) (columns []column) {
	shape, header := p.own.Board, "   "
	for col := corner.Col; col < end.Col; col++ {
		header += fmt.Sprintf("%*d%*s", shape.Cell/2+2, col+shape.First, (shape.Cell+1)/2, "")
	}
	columns = append(columns, column{p.styled(dim, header), len(header)})
	for row := corner.Row; row < end.Row; row++ {
		cells, label := board.Row(row), fmt.Sprintf("%2d ", row+shape.First)
		for line := range shape.Lines {
			text, width := p.styled(dim, label), len(label)
			for col := corner.Col; col < end.Col; col++ {
				shown := cellLine(cells[col], line)
				width += spec.Width(shown) + 2
				switch {
				case slices.Contains(wrong, engine.Cell{Row: row, Col: col}):
					text += p.styled(mark, "»"+shown+"«")
				case strings.TrimSpace(cells[col]) == "" && line == 0:
					text += " " + shown[:len(shown)/2] + p.styled(dim, "·") + shown[len(shown)/2+1:] + " "
				default:
					text += " " + shown + " "
				}
			}
			columns, label = append(columns, column{text, width}), "   "
		}
	}
	return columns
}

// table draws a board for a web page, with each cell's look if it has one.
func table(game *spec.Game, f check.Finding, board transcript.Board) template.HTML {
	var html strings.Builder
	wrong := f.Want.Board.Unlike(f.Got.Board)
	html.WriteString(`<div class="cells"><table><tr><td></td>`)
	for col := range game.Board.Columns {
		fmt.Fprintf(&html, `<th>%d</th>`, col+game.Board.First)
	}
	for row, cells := range board.Cells() {
		fmt.Fprintf(&html, `<tr><th>%d</th>`, row+game.Board.First)
		for col, cell := range cells {
			var lines []string
			for i, layer := range game.Layers(cell) {
				if layer == nil {
					layer = &spec.Cell{}
				}
				if shown := cmp.Or(layer.Look, strings.TrimSpace(cellLine(cell, i))); shown != "" {
					lines = append(lines, template.HTMLEscapeString(shown))
				}
			}
			class := ""
			if slices.Contains(wrong, engine.Cell{Row: row, Col: col}) {
				class = ` class="differs"`
			}
			fmt.Fprintf(&html, `<td%s>%s</td>`, class, strings.Join(lines, "<br>"))
		}
	}
	return template.HTML(html.String() + "</table></div>")
}
