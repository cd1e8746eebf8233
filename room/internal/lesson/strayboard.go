package lesson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gridroom/engine"
)

// This file finds a board or a level where none was asked for. It has no game read the text,
// because a board with a slip in it has secrets too, and a program may take any text for a level.

// A board has at least so many rows, so many cells in each, and so many different glyphs.
const leastOfBoard = 3

// cellEdges may stand between the cells of a row, and sourceEdges too if the row is written as source code.
const (
	cellEdges   = " \t\n,;|`\\*_"
	sourceEdges = `"'{}[]()`
)

var (
	rowMarker = regexp.MustCompile(`^\s*(?:[-*]|\d+[.):]?)\s`)
	// aside is what may stand beside a row's cells: a tag, or a remark that points at them.
	aside = regexp.MustCompile(`</?[a-z]+ ?/?>|\s(?:<-|←|//).*`)
	// undone reverses what a word processor makes of three dots.
	undone    = strings.NewReplacer("…", "...")
	ruledLine = regexp.MustCompile(`^[\s|:=-]*$`)
	// statement is such as "x++;", which is made of glyphs too.
	statement = regexp.MustCompile(`^[^"']*[^\s;];\s*$`)
)

// findBoard returns the first game that a run of lines looks like a level of, and where that begins.
func (g Games) findBoard(lines []string, asSource bool) (game string, first int) {
	edges := cellEdges
	if asSource {
		edges += sourceEdges
	}
	for _, each := range g.All {
		if each.Info().Program != nil {
			first = findSecretLevel(each, lines)
		} else {
			first = findRows(each.Info().Glyphs, edges, lines)
		}
		if first >= 0 {
			return each.Info().Name, first
		}
	}
	return "", 0
}

// findSecretLevel returns where a run of a program's set-up commands begins, which is what its levels are made of, or -1.
// It looks only if those are secret, since games share letters, and a lesson may well show another game's commands as code.
func findSecretLevel(game engine.Game, lines []string) (first int) {
	if !game.Info().Program.SecretSetup {
		return -1
	}
	isSetup := func(line string) bool {
		command, err := game.Parse(line)
		return err == nil && !command.Move && !command.Fleeting
	}
	for i := 1; i < len(lines); i++ {
		if isSetup(lines[i]) && isSetup(lines[i-1]) {
			return i - 1
		}
	}
	return -1
}

// findRows returns where a run of rows of a game's glyphs begins, or -1.
func findRows(of []engine.GlyphInfo, edges string, lines []string) (first int) {
	glyphs := ""
	for _, glyph := range of {
		glyphs += strings.ToUpper(glyph.Glyph)
	}
	rows, seen := 0, []rune{}
	for i, line := range lines {
		cells, strays := cellsOf(line, glyphs, edges)
		switch {
		case len(cells) == 0 && ruledLine.MatchString(line):
			continue
		case len(cells) < leastOfBoard || strays > min(1, len(cells)/4) || statement.MatchString(line):
			rows, seen = 0, seen[:0]
			continue
		case rows == 0:
			first = i
		}
		for _, cell := range cells {
			if !slices.Contains(seen, cell) {
				seen = append(seen, cell)
			}
		}
		// A few short words can be spelt in a game's letters, but have none of its signs.
		hasSign := slices.ContainsFunc(seen, func(glyph rune) bool { return !unicode.IsLetter(glyph) })
		if rows++; rows >= leastOfBoard && len(seen) >= leastOfBoard && hasSign {
			return first
		}
	}
	return -1
}

// cellsOf returns a line's glyphs, and counts its other characters until there are too many for a row.
func cellsOf(line, glyphs, edges string) (cells []rune, strays int) {
	line = undone.Replace(aside.ReplaceAllString(line, ""))
	for _, char := range line[len(rowMarker.FindString(line)):] {
		switch char = unicode.ToUpper(char); {
		case strings.ContainsRune(edges, char):
		case strings.ContainsRune(glyphs, char):
			cells = append(cells, char)
		case strays > 1:
			return cells, strays
		default:
			strays++
		}
	}
	return cells, strays
}
