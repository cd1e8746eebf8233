package spec

import (
	"slices"
	"strings"
)

const (
	maxMargin = 24 // The furthest column at which a board's first cell may begin.
	maxRules  = 3  // Ruled or blank lines between two rows.
)

// finder looks for boards in the lines of one output. A header or a frame may have the
// shape of a row, so it scores every place where a board fits, and keeps the best set of
// places that do not overlap.
type finder struct {
	grid
	lines []Strip
	// rows remembers how each line reads at each margin, since it is tried for several boards.
	rows [][maxMargin + 1]*row
	// trying has room for the lines of one board.
	trying []int
}

// place is where a board fits.
type place struct {
	lines  []int // Without the ruled lines between them.
	at     int   // The column of the first cell.
	prompt int   // The columns of other text before the first line.
	score  int
}

// findBoards returns the boards, and for each line whatever of it is not in a board.
func (g *Game) findBoards(lines []string) (boards [][][]string, rest []string) {
	rest = slices.Clone(lines)
	f, places := g.places(lines)
	for _, p := range places {
		boards = append(boards, f.cut(p, rest))
	}
	return boards, rest
}

// Located is a board, and where it stands among some lines.
type Located struct {
	Cells [][]string
	// First and End bound its lines, and Prompt counts the bytes of other text on the first.
	First, End, Prompt int
	// Beside is the text that stands next to its rows.
	Beside string
}

// Locate finds the boards in lines that ScreenLines has returned. It is for the output of
// a whole game, in which it matters what was printed between which boards.
func (g *Game) Locate(lines []string) (boards []Located) {
	rest := slices.Clone(lines)
	f, places := g.places(lines)
	for _, p := range places {
		first := p.lines[0]
		prompt := f.lines[first].Cut(0, p.prompt)
		cells := f.cut(p, rest)
		beside := strings.TrimSpace(strings.TrimPrefix(strings.Join(rest[first:p.end()], "\n"), prompt))
		boards = append(boards, Located{Cells: cells, First: first, End: p.end(), Prompt: len(prompt), Beside: beside})
	}
	return boards
}

func (g *Game) places(lines []string) (*finder, []place) {
	if len(lines) < g.Board.Rows*g.Board.Lines {
		return nil, nil
	}
	f := g.finder(lines, true)
	places, score := f.best()
	// An emoji is two columns of a terminal, but an author may as well call it one character.
	if slices.ContainsFunc(f.lines, func(line Strip) bool { return line.starts != nil && line.Len() != len(characters(line.text)) }) {
		narrow := g.finder(lines, false)
		if others, better := narrow.best(); better > score {
			f, places = narrow, others
		}
	}
	return f, places
}

func (g *Game) finder(lines []string, wide bool) *finder {
	f := &finder{grid: g.grid(wide), lines: make([]Strip, len(lines)), rows: make([][maxMargin + 1]*row, len(lines))}
	f.trying = make([]int, 0, g.Board.Rows*g.Board.Lines)
	for i, line := range lines {
		f.lines[i] = NewStrip(line, wide)
	}
	return f
}

// best chooses the places with the highest total score, and the earliest among equals.
func (f *finder) best() (places []place, score int) {
	from := make([]int, len(f.lines)+1) // The best total of the lines from each one on.
	chosen := make([]place, len(f.lines))
	for i := len(f.lines) - f.Board.Rows*f.Board.Lines; i >= 0; i-- {
		from[i] = from[i+1]
		if p := f.placeAt(i); p.lines != nil && p.score+from[p.end()] >= from[i] {
			from[i], chosen[i] = p.score+from[p.end()], p
		}
	}
	for i := 0; i < len(f.lines); i++ {
		if p := chosen[i]; p.lines != nil {
			places = append(places, p)
			i = p.end() - 1
		}
	}
	return places, from[0]
}

func (p place) end() int { return p.lines[len(p.lines)-1] + 1 }

// placeAt returns the best board that begins at a line. It has no lines if there is none.
func (f *finder) placeAt(first int) (best place) {
	longest, blanks := 0, false
	for _, line := range f.lines[first : first+f.Board.Rows*f.Board.Lines] {
		longest, blanks = max(longest, line.Len()), blanks || line.Len() == 0
	}
	if longest == 0 {
		return best
	}
	// Spaces at the end of every line may be missing, but not a whole cell.
	for at := range min(max(longest-f.width, 0)+f.Board.Cell, maxMargin+1) {
		// An empty line is a gap between rows, or else a row of blank cells.
		for _, gaps := range []bool{true, false} {
			if p := f.try(first, at, gaps); p.score > best.score {
				best = p
			}
			if !blanks {
				break
			}
		}
	}
	return best
}

func (f *finder) rowAt(line, at int) row {
	if f.rows[line][at] == nil {
		r := f.row(f.lines[line], at)
		f.rows[line][at] = &r
	}
	return *f.rows[line][at]
}

func (f *finder) isSolid(line, at int) bool {
	return line >= 0 && line < len(f.lines) && f.rowAt(line, at).solid
}

// isRule reports whether a line is drawn between rows. A row of walls is drawn alike, but its cells are listed.
func (f *finder) isRule(line int, r row) bool {
	text := strings.TrimSpace(f.lines[line].text)
	if r.fits && r.listed > 0 || !isDecoration(text) {
		return false
	}
	return !r.fits || strings.Contains(text, "+") || !strings.ContainsAny(text, " #*~") && strings.ContainsAny(text, "-=_─━═")
}

// try reads a board from a line on, with its first cell at a column.
func (f *finder) try(first, at int, gaps bool) place {
	height := f.Board.Rows * f.Board.Lines
	var left, right labels
	lines, score := f.trying[:1], 0
	lines[0] = first
	for i, skipped := first+1, 0; len(lines) < height; i++ {
		if skipped > maxRules || len(f.lines)-i < height-len(lines) {
			return place{}
		}
		r := f.rowAt(i, at)
		if gaps && f.lines[i].Len() == 0 || f.isRule(i, r) {
			skipped++
			continue
		}
		if !r.fits {
			return place{}
		}
		lines, score, skipped = append(lines, i), score+r.score, 0
	}
	top, prompt := f.top(lines, at)
	if !top.fits || gaps && f.lines[first].Len() == 0 {
		return place{}
	}
	// A solid line at either end is the frame, unless the frame is beyond it.
	if last := lines[height-1]; top.solid && !f.isSolid(first-1, at) || f.rowAt(last, at).solid && !f.isSolid(last+1, at) {
		return place{}
	}
	left.add(top.left)
	right.add(top.right)
	for _, i := range lines[1:] {
		r := f.rowAt(i, at)
		// A title in a box is not a row of a board that has no sides.
		if r.barred != top.barred {
			return place{}
		}
		left.add(r.left)
		right.add(r.right)
	}
	if !left.number(f.Board.Rows) || !right.number(f.Board.Rows) {
		return place{}
	}
	return place{slices.Clone(lines), at, prompt, max(score+top.score, 1)}
}

// top reads a board's first line, which follows a prompt if the program printed one without a line end.
func (f *finder) top(lines []int, at int) (best row, prompt int) {
	first := f.lines[lines[0]]
	if best = f.rowAt(lines[0], at); best.fits {
		if f.isRule(lines[0], best) {
			return row{}, 0
		}
		return best, 0
	}
	last := f.lines[lines[len(lines)-1]]
	for cut := max(first.Len()-at-f.width-maxMargin, 1); cut < first.Len()-at-f.width+f.Board.Cell; cut++ {
		prompted := endsLikePrompt(first.Cut(0, cut))
		if !prompted && first.Len()-cut != last.Len() {
			continue
		}
		line := NewStrip(first.Cut(cut, first.Len()), f.wide)
		r := f.row(line, at)
		if r.fits && r.score > best.score && (f.bar != "" || prompted && line.Len() == last.Len() || f.familiar(r, line, at)) {
			best, prompt = r, cut
		}
	}
	best.score -= againstDoubt
	return best, prompt
}

// labels follows the labels down one margin. Unless they count the rows, they are really
// cells, and the board is wider than its description.
type labels struct {
	count, last int
	disordered  bool
}

func (l *labels) add(label int) {
	if label == noLabel {
		return
	}
	step := label - l.last
	l.disordered = l.disordered || l.count > 0 && step != 1 && step != -1 && step != -9
	l.count, l.last = l.count+1, label
}

func (l *labels) number(rows int) bool { return l.count == 0 || l.count == rows && !l.disordered }

// cut returns the cells at a place, and leaves in rest only what stood beside them.
func (f *finder) cut(p place, rest []string) [][]string {
	board := make([][]string, f.Board.Rows)
	clear(rest[p.lines[0]:p.end()])
	for n, i := range p.lines {
		line, at := f.lines[i], p.at
		if n == 0 {
			at += p.prompt
			if before := line.Cut(0, p.prompt); !endsLikePrompt(before) || strings.ContainsAny(before, "0123456789!.") {
				rest[i] = before
			}
		}
		if after := line.Cut(min(at+f.width, line.Len()), line.Len()); f.isPanel(after) {
			rest[i] += strings.TrimPrefix(after, f.Board.Separator)
		}
		cells := &board[n/f.Board.Lines]
		for column := range f.Board.Columns {
			if n%f.Board.Lines > 0 {
				(*cells)[column] += "\n" + f.cell(line, at, column)
			} else {
				*cells = append(slices.Grow(*cells, f.Board.Columns-column), f.cell(line, at, column))
			}
		}
	}
	return board
}
