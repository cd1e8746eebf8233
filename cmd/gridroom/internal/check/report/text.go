package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

const (
	lineWidth = 79
	indent    = "   "
	// The most of a board that fits beside another.
	maxRows, maxCols = 12, 11
)

// The terminal's styles.
const (
	bold    = "1"
	dim     = "2"
	red     = "1;31"
	green   = "1;32"
	yellow  = "1;33"
	onRed   = "1;37;41"
	onGreen = "1;30;42"
)

// page is text for a terminal. Nothing is said by colour alone.
type page struct {
	strings.Builder
	colour bool
}

func (p *page) styled(style, text string) string {
	if !p.colour || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (p *page) line(parts ...string) {
	p.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

// wrap writes a paragraph under a label, breaking lines between words but not within `code`.
func (p *page) wrap(label, text string) {
	line, margin, inCode := label, len(label), false
	var words []string
	for word := range strings.FieldsSeq(text) {
		if inCode {
			words[len(words)-1] += " " + word
		} else {
			words = append(words, word)
		}
		inCode = inCode != (strings.Count(word, "`")%2 == 1)
	}
	for _, word := range words {
		if len(line) > margin && utf8.RuneCountInString(line+word) > lineWidth {
			p.line(line)
			line = strings.Repeat(" ", margin)
		}
		line += word + " "
	}
	p.line(line)
}

// Text writes the report for a person at a terminal.
func (r Report) Text(w io.Writer, colour bool) error {
	p := &page{colour: colour}
	if r.Class {
		p.class(r)
	} else {
		p.result(r.Game, r.Results[0])
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) result(game engine.Info, r check.Result) {
	stages, n := stagesOf(r), 0
	for _, s := range stages {
		if len(s.Findings) > 0 {
			p.line(p.styled(bold, fmt.Sprintf("=== Stage %d ===", s.Number)), "\n")
		}
		for _, f := range s.Findings {
			n++
			p.finding(strconv.Itoa(n)+". ", f)
		}
	}
	if slips := formatOf(r); len(slips) > 0 {
		heading := "=== Wording and spacing ==="
		if len(r.Format) > 0 {
			heading = "=== Wording and spacing (these count only with --exact) ==="
		}
		p.line(p.styled(bold, heading), "\n")
		for _, f := range slips {
			p.slip(f)
		}
	}
	p.line(p.styled(bold, "=== Summary ==="), "\n")
	for _, s := range stages {
		mark := p.styled(green, "ok  ")
		if len(s.Findings) > 0 {
			mark = p.styled(red, "FIX ")
		} else if !s.Sound {
			mark = p.styled(yellow, "?   ")
		}
		p.line(mark, fmt.Sprintf("Stage %d: %s", s.Number, s.Summary))
		if s.Unchecked != nil && s.Sound {
			p.wrap("    Not reached: ", strings.Join(s.Unchecked, ", "))
		}
	}
	p.line()
	for _, note := range r.Notes {
		p.wrap("", note)
	}
	p.line(p.styled(dim, fmt.Sprintf("Played %s on %s in %.1f s.", count(r.Games, "game", "games"), r.Program, r.Took.Seconds())))
	switch text := verdict(game, r); {
	case len(r.Findings) == 0:
		p.line(p.styled(green, text))
	case n > 1:
		p.line(p.styled(red, text), " Start with number 1, and then check again.")
	default:
		p.line(p.styled(red, text))
	}
}

func (p *page) finding(number string, f check.Finding) {
	style := red
	if f.Kind == check.Missing {
		style = yellow
	}
	p.line(p.styled(style, number+kindWords[f.Kind]), " ", p.styled(dim, "["+f.Rule.ID+"]"))
	p.wrap(indent+"Rule:  ", f.Rule.Statement)
	if f.Rule.Open {
		p.wrap(indent+"       ", openRule+" `--skip "+f.Rule.ID+"` leaves it out.")
	}
	p.wrap(indent+"Yours: ", f.Detail)
	if f.Crash != "" {
		p.line(indent, "Crash: ", f.Crash)
	}
	label := "Input: "
	for _, line := range inputLines(f.Input) {
		p.line(indent, label, p.styled(bold, line))
		label = "       "
	}
	if f.Case != "" {
		p.line(indent, label, p.styled(dim, "("+f.Case+")"))
	}
	p.line()
	p.sides(f)
	p.line(indent, "See it again:")
	p.line(indent, f.Repeat, "\n")
}

// sides draws what each program prints, in two columns.
func (p *page) sides(f check.Finding) {
	if f.Want.Board == nil && f.Want.Text == "" && (f.Got.Board == nil || f.Kind != check.Wrong) && f.Got.Text == f.Crash {
		return
	}
	wrong := f.Want.Board.Unlike(f.Got.Board)
	corner := cornerOf(f, wrong)
	want, got := p.side("Expected", f.Want, wrong, corner, onGreen), p.side("Yours", f.Got, wrong, corner, onRed)
	if f.Got.Text == f.Crash && f.Crash != "" {
		got = []column{got[0], {"(it crashes)", len("(it crashes)")}}
	}
	width := len("Expected") + 12
	for _, c := range want {
		width = max(width, c.width)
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
func cornerOf(f check.Finding, wrong []engine.Cell) engine.Cell {
	board := f.Want.Board
	if board == nil {
		board = f.Got.Board
	}
	focus := slices.Concat(wrong, board.Find('P'))
	if focus == nil {
		return engine.Cell{}
	}
	return engine.Cell{
		Row: max(0, min(focus[0].Row-maxRows/2, len(board)-maxRows)),
		Col: max(0, min(focus[0].Col-maxCols/2, len(board[0])-maxCols)),
	}
}

func (p *page) side(title string, side check.Side, wrong []engine.Cell, corner engine.Cell, mark string) []column {
	columns := []column{{p.styled(bold, title), len(title)}}
	if board := side.Board; board != nil {
		end := engine.Cell{Row: min(len(board), corner.Row+maxRows), Col: min(len(board[0]), corner.Col+maxCols)}
		width, header := 3+3*(end.Col-corner.Col), "   "
		for col := corner.Col; col < end.Col; col++ {
			header += fmt.Sprintf("%2d ", col)
		}
		columns = append(columns, column{p.styled(dim, header), width})
		for row := corner.Row; row < end.Row; row++ {
			text := p.styled(dim, fmt.Sprintf("%2d ", row))
			for col := corner.Col; col < end.Col; col++ {
				if glyph := board[row][col : col+1]; slices.Contains(wrong, engine.Cell{Row: row, Col: col}) {
					text += p.styled(mark, "["+glyph+"]")
				} else {
					text += " " + glyph + " "
				}
			}
			columns = append(columns, column{text, width})
		}
	}
	for line := range strings.Lines(transcript.Clean(side.Text)) {
		if line = strings.TrimRight(line, "\n "); line != "" {
			columns = append(columns, column{line, utf8.RuneCountInString(line)})
		}
	}
	if len(columns) == 1 {
		return append(columns, column{"(nothing)", len("(nothing)")})
	}
	return columns
}

func (p *page) slip(f check.Finding) {
	p.line(indent, f.Detail, " ", p.styled(dim, "["+f.Rule.ID+"]"))
	p.line(indent, "  Expected: ", strconv.Quote(f.Want.Text))
	p.line(indent, "  Yours:    ", strconv.Quote(f.Got.Text), "\n")
}

func (p *page) class(r Report) {
	p.line(p.styled(bold, "=== Programs ==="), "\n")
	for _, result := range r.Results {
		var ids []string
		for _, f := range result.Findings {
			id := f.Rule.ID
			if f.Kind != check.Wrong && f.Kind != check.Format {
				id += " (" + string(f.Kind) + ")"
			}
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		switch {
		case result.Error != "":
			p.line(p.styled(yellow, "?   "), result.Program)
			p.wrap("    ", result.Error)
		case ids == nil:
			p.line(p.styled(green, "ok  "), result.Program)
		default:
			p.line(p.styled(red, "FIX "), result.Program)
			p.wrap("    ", strings.Join(ids, ", "))
		}
	}
	p.line()
	if tallies := r.tallies(); len(tallies) > 0 {
		p.line(p.styled(bold, "=== Mistakes, the commonest first ==="), "\n")
		for _, t := range tallies {
			about := []string{fmt.Sprint("stage ", t.Stage)}
			if t.Stage == 0 {
				about = []string{"format"}
			}
			if t.Open {
				about = append(about, "left open")
			}
			if t.Missing > 0 {
				about = append(about, fmt.Sprint(t.Missing, " not written yet"))
			}
			p.line(p.styled(bold, fmt.Sprintf("%3d of %d  %s", t.Count, len(r.Results), t.Rule)), p.styled(dim, " ("+strings.Join(about, ", ")+")"))
			p.wrap("    ", t.Statement)
		}
		p.line()
	}
	p.line(r.classVerdict())
}
