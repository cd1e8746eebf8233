package drafting

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gridroom/engine/own/spec"
)

// blockSize measures a block, which is a run of lines that are equally wide, as a board's are.
type blockSize struct{ lines, width int }

// largestBlock returns the block of an output that has the most text. Ruled and empty lines
// of another width neither count nor end it.
func largestBlock(lines []string) (largest []string) {
	var block []string
	for _, line := range lines {
		switch {
		case line == "":
		case len(block) > 0 && spec.Width(line) == spec.Width(block[0]):
			block = append(block, line)
		case !isRule(line) || len(block) == 0:
			block = []string{line}
		}
		if len(block) > 1 && (largest == nil || len(block)*spec.Width(block[0]) > len(largest)*spec.Width(largest[0])) {
			largest = block
		}
	}
	return largest
}

var (
	rule = regexp.MustCompile(`^ *(?:[-+=| ]*\+[-+=| ]*|\|?(?:=+|_+)\|?|[-|]*--[-|]*|[ ─-╿]*[─━═][ ─-╿]*) *$`)
	// title finds a word, or capitals that are spaced out as in S O K O B A N.
	title     = regexp.MustCompile(`[A-Za-z][a-z]{3}|[A-Z]{4}|(?:[A-Z_] ){3}[A-Z]`)
	label     = regexp.MustCompile(`^[ |]*(\d{1,2}|[A-Za-z])\b`)
	lastLabel = regexp.MustCompile(`\b(\d{1,2}|[A-Za-z]) *$`)
)

func isRule(line string) bool { return rule.MatchString(line) }

// guessShape finds the board that the outputs print most often, and how to cut it into cells.
func guessShape(outputs []string, code *source) (shape spec.Board, found bool) {
	var sizes tally[blockSize]
	blocks := map[blockSize][][]string{}
	for _, output := range outputs {
		if block := largestBlock(spec.ScreenLines(output)); block != nil {
			size := blockSize{len(block), spec.Width(block[0])}
			sizes.add(size)
			blocks[size] = append(blocks[size], block)
		}
	}
	if len(blocks) == 0 {
		return shape, false
	}
	boards, frame := onlyRows(blocks[sizes.winner()], code)
	height := len(boards[0])
	if height < 2 {
		return shape, false
	}
	best, found := bestCut(boards, frame, code)
	if !found {
		return shape, false
	}
	shape = best.Board
	shape.Lines = best.linesInRow(boards)
	shape.Rows = height / shape.Lines
	// A first row that follows a prompt is wider than the others, so it was not in the block.
	if !code.hasSize(shape.Rows) && code.hasSize(shape.Rows+1) {
		taller := &spec.Game{Board: shape}
		taller.Board.Rows++
		if slices.ContainsFunc(outputs, func(output string) bool { return len(taller.Read(output).Boards) > 0 }) {
			shape = taller.Board
		}
	}
	return shape, shape.Rows <= spec.MaxSide
}

// onlyRows takes the rules, rulers and titles out of blocks of one size. If the source's
// sizes show that the outer cells are only a frame, it takes that off too, and returns its character.
func onlyRows(blocks [][]string, code *source) (boards [][]string, frame string) {
	boards = make([][]string, len(blocks))
	height := len(blocks[0])
	for i := range height {
		always := func(is func(string) bool) bool {
			return !slices.ContainsFunc(blocks, func(block []string) bool { return !is(block[i]) })
		}
		atEdge := len(boards[0]) == 0 || i >= height-2
		if always(isRule) || atEdge && (always(spec.IsRuler) || always(isTitle)) {
			continue
		}
		for b, block := range blocks {
			boards[b] = append(boards[b], block[i])
		}
	}
	height = len(boards[0])
	if height < 3 || code.hasSize(height) || !code.hasSize(height-2) {
		return boards, ""
	}
	top := strings.TrimSpace(boards[0][0])
	if top == "" || strings.Trim(top, top[:1]+" ") != "" || boards[0][0] != boards[0][height-1] {
		return boards, ""
	}
	for b := range boards {
		boards[b] = boards[b][1 : height-1]
	}
	return boards, top[:1]
}

// isTitle does not take a row of one letter, such as XXXX, for a word.
func isTitle(line string) bool {
	word := title.FindString(line)
	return word != "" && strings.Trim(word, word[:1]+" ") != ""
}

// cut is one way to divide lines into cells.
type cut struct {
	spec.Board
	at int // The column of the first cell.
}

func (c cut) pitch() int { return c.Cell + spec.Width(c.Separator) }

func (c cut) cells(line spec.Strip) []string {
	cells := make([]string, c.Columns)
	for i := range cells {
		cells[i] = line.Cut(c.at+i*c.pitch(), c.at+i*c.pitch()+c.Cell)
	}
	return cells
}

// sample is some distinct lines of boards, and what is the same in all of them.
type sample struct {
	lines []spec.Strip
	// fixed has for each column its character, if every line has the same, or else "".
	fixed []string
	// bars has a bar in each column where every line has one, and spaces elsewhere.
	bars string
}

func sampleOf(boards [][]string) sample {
	const enough = 60
	var s sample
	for _, line := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(boards...)))) {
		s.lines = append(s.lines, spec.NewStrip(line, true))
	}
	s.fixed = make([]string, s.lines[0].Len())
	for column := range s.fixed {
		character := s.lines[0].Cut(column, column+1)
		if !slices.ContainsFunc(s.lines, func(line spec.Strip) bool { return line.Cut(column, column+1) != character }) {
			s.fixed[column] = character
		}
		if s.fixed[column] == "|" || s.fixed[column] == "│" {
			s.bars += "|"
		} else {
			s.bars += " "
		}
	}
	// Evenly spread lines stand for the rest, so that many examples do not outweigh the source.
	if all := s.lines; len(all) > enough {
		s.lines = make([]spec.Strip, enough)
		for i := range s.lines {
			s.lines[i] = all[i*len(all)/enough]
		}
	}
	return s
}

// labelsEnd returns the column after the rows' labels, or 0 if they have none.
func labelsEnd(lines []string) (end int) {
	var labels []string
	for _, line := range lines {
		if found := label.FindStringSubmatch(line); found != nil {
			labels, end = append(labels, found[1]), max(end, len(found[0]))
		}
	}
	counted := spec.IsRuler(strings.Join(labels, " "))
	slices.Reverse(labels)
	if 2*len(labels) < len(lines) || !counted && !spec.IsRuler(strings.Join(labels, " ")) {
		return 0
	}
	return end
}

// bestCut tries each width of cell and of separator, at each margin.
func bestCut(boards [][]string, frame string, code *source) (best cut, found bool) {
	const widestSeparator, widestMargin = 3, 8
	s, start := sampleOf(boards), labelsEnd(boards[0])
	end := len(s.fixed)
	// Rows may have labels down the right side too.
	var sides []string
	for _, line := range boards[0] {
		sides = append(sides, lastLabel.FindString(line))
	}
	if labelsEnd(sides) > 0 {
		end -= len(slices.MaxFunc(sides, func(a, b string) int { return len(a) - len(b) }))
	}
	isMargin := func(columns []string) bool {
		return !slices.ContainsFunc(columns, func(c string) bool { return c == "" || !strings.Contains(" |:[]│┃║"+frame, c) })
	}
	least := math.Inf(1)
	for at := start; at < min(start+widestMargin, end) && isMargin(s.fixed[start:at]); at++ {
		for cell := 1; cell <= spec.MaxCellWidth; cell++ {
			for gap := 0; gap <= widestSeparator && at+cell+gap < end; gap++ {
				c := cut{spec.Board{Cell: cell, Separator: strings.Join(s.fixed[at+cell:at+cell+gap], "")}, at}
				most := (end - at + gap) / (cell + gap)
				for c.Columns = min(most, spec.MaxSide); c.Columns >= max(most-1, 2) && c.pitch() == cell+gap; c.Columns-- {
					right := s.fixed[at+c.Columns*c.pitch()-gap : end]
					if !isMargin(right) || !s.isSeparated(c) {
						continue
					}
					if cost := s.cost(c, code) + bitsInCharacter*float64(at-start+len(right)); cost < least {
						best, least, found = c, cost, true
					}
				}
			}
		}
	}
	// A space after each cell is a separator, even where the source prints the two together.
	spaced := cut{spec.Board{Columns: best.Columns, Cell: 1, Separator: " "}, best.at}
	if best.Cell == 2 && best.Separator == "" && s.isSeparated(spaced) && s.fixed[best.at+2*best.Columns-1] == " " {
		return spaced, found
	}
	// Between bars, spaces are room for a longer number than the examples reached.
	if bar := strings.TrimSpace(best.Separator); best.Cell > 1 && spec.Width(bar) == 1 && strings.Contains(s.bars[:best.at], "|") {
		best.at = strings.LastIndex(s.bars[:best.at], "|") + 1
		best.Cell, best.Separator = min(best.pitch()-1, spec.MaxCellWidth), bar
	}
	return best, found
}

func (s sample) isSeparated(c cut) bool {
	for i := 1; i < c.Columns; i++ {
		if strings.Join(s.fixed[c.at+(i-1)*c.pitch()+c.Cell:c.at+i*c.pitch()], "") != c.Separator {
			return false
		}
	}
	return true
}

// The price, in bits, of each thing that a cut has to spell out.
const (
	bitsInCharacter = 8.0
	bitsInLiteral   = 2.0  // A cell that the source has already.
	bitsInBar       = 40.0 // A bar that runs down the whole board, and is not taken for a separator.
	bitsInSize      = 40.0 // A number of columns that the source does not name.
	// Neighbouring cells are often alike, which would favour cells that are twice too wide.
	shareOfEntropy = 0.6
)

// cost is about how many bits it takes to describe the lines with this cut. The right one
// takes the fewest: narrower cells need more choices, and wider or shifted ones have more kinds.
func (s sample) cost(c cut, code *source) float64 {
	var kinds tally[string]
	for _, line := range s.lines {
		for _, cell := range c.cells(line) {
			if spec.Width(cell) != c.Cell {
				return math.Inf(1) // The cut goes through a wide character.
			}
			kinds.add(cell)
		}
	}
	bits := bitsInCharacter * float64(len([]rune(c.Separator)))
	if !code.hasSize(c.Columns) {
		bits += bitsInSize
	}
	for _, cell := range c.cells(spec.NewStrip(s.bars, true)) {
		bits += bitsInBar * float64(strings.Count(cell, "|"))
	}
	for _, cell := range kinds.order {
		count := float64(kinds.votes[cell])
		bits += shareOfEntropy * count * math.Log2(float64(len(s.lines)*c.Columns)/count)
		printed := func(l literal) bool {
			text, ok := l.cellIn(c.Board)
			return ok && text == cell
		}
		if c.Cell > 1 && slices.ContainsFunc(code.literals, func(l literal) bool { return strings.Contains(l.text, cell) && printed(l) }) {
			bits += bitsInLiteral
		} else {
			bits += bitsInCharacter * float64(len([]rune(cell)))
		}
	}
	return bits
}

// linesInRow finds rows of several lines, which show themselves by having no kind of cell on more than one.
func (c cut) linesInRow(boards [][]string) int {
	for lines := 2; lines <= spec.MaxCellLines; lines++ {
		lineOf := map[string]int{}
		apart := len(boards[0])%lines == 0 && len(boards[0]) > lines
		for i, line := range slices.Concat(boards...) {
			for _, cell := range c.cells(spec.NewStrip(line, true)) {
				if first, seen := lineOf[cell]; seen && first != i%lines {
					apart = false
				}
				lineOf[cell] = i % lines
			}
		}
		if apart {
			return lines
		}
	}
	return 1
}
