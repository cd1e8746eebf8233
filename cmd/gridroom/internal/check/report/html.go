package report

import (
	_ "embed" // The page's template is a file.
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
	"gridroom/web"
)

//go:embed page.html
var pageSource string

// cellUnits is the side of a cell in the art.
const cellUnits = 64

// HTML writes the report as one page that needs no other file and no script.
func (r Report) HTML(w io.Writer) error {
	// The web client's build draws each game's tiles and pieces as SVG symbols.
	sheet, err := fs.ReadFile(web.Files(), "art/"+r.Game.Name+".svg")
	if err != nil {
		return err
	}
	page, err := template.New("page").Funcs(template.FuncMap{
		"stages": stagesOf, "format": formatOf, "inputLines": inputLines, "quote": strconv.Quote, "join": strings.Join, "prose": prose,
		"kind":    func(kind check.Kind) string { return kindWords[kind] },
		"verdict": func(result check.Result) string { return verdict(r.Game, result) },
		"percent": func(n int) int { return 100 * n / len(r.Results) },
		"picture": func(f check.Finding, side check.Side) picture { return pictureOf(string(sheet), f, side) },
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Report": r, "Sheet": template.HTML(sheet), "Tallies": r.tallies(), "ClassVerdict": r.classVerdict(), "OpenRule": openRule,
	})
}

// prose sets what is between backquotes as code.
func prose(text string) template.HTML {
	var html strings.Builder
	for i, part := range strings.Split(text, "`") {
		if part = template.HTMLEscapeString(part); i%2 == 1 {
			part = "<code>" + part + "</code>"
		}
		html.WriteString(part)
	}
	return template.HTML(html.String())
}

// picture is one side of a finding, ready to draw.
type picture struct {
	check.Side
	Width, Height int
	Sprites       []sprite
	Marks         []sprite
	// Rows and Cols are the numbers along the edges.
	Rows, Cols []sprite
	Label      string
}

// sprite is a symbol of the sheet, or else a letter, at a place.
type sprite struct {
	X, Y           int
	Symbol, Letter string
}

func pictureOf(sheet string, f check.Finding, side check.Side) picture {
	board := side.Board
	p := picture{Side: side, Label: strings.Join(board, " / ")}
	if board == nil {
		return p
	}
	p.Width, p.Height = (len(board[0])+1)*cellUnits-cellUnits/3, (len(board)+1)*cellUnits-cellUnits/3
	has := func(id string) bool { return strings.Contains(sheet, `id="`+id+`"`) }
	piece := func(glyph byte) string { return fmt.Sprint("piece-", glyph) }
	// A piece stands on the true ground, so that a bug in the water is drawn there.
	ground := slices.Clone(board)
	for row, glyphs := range board {
		for col := range len(glyphs) {
			if cell := (engine.Cell{Row: row, Col: col}); has(piece(glyphs[col])) && f.Ground.At(cell) != 0 {
				ground = ground.With(cell, f.Ground.At(cell))
			}
		}
	}
	for row, glyphs := range board {
		p.Rows = append(p.Rows, sprite{Y: row * cellUnits, Letter: strconv.Itoa(row)})
		for col := range len(glyphs) {
			at := sprite{X: col * cellUnits, Y: row * cellUnits}
			if row == 0 {
				p.Cols = append(p.Cols, sprite{X: at.X, Letter: strconv.Itoa(col)})
			}
			if at.Symbol = tileSymbol(ground, engine.Cell{Row: row, Col: col}); !has(at.Symbol) {
				at.Symbol, at.Letter = "", ground[row][col:col+1]
			}
			p.Sprites = append(p.Sprites, at)
			if id := piece(glyphs[col]); has(id) {
				p.Sprites = append(p.Sprites, sprite{X: at.X, Y: at.Y, Symbol: id})
			}
		}
	}
	for _, cell := range f.Want.Board.Unlike(f.Got.Board) {
		p.Marks = append(p.Marks, sprite{X: cell.Col * cellUnits, Y: cell.Row * cellUnits})
	}
	return p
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
