package leveltext

import (
	"cmp"
	"fmt"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/internal/patrol"
)

// Level is a rectangle of known glyphs and its notes, for a game to make sense
// of. Its methods return harmless values after a failure, and Err has the first.
type Level struct {
	picture [][]byte
	rows    []row
	notes   []note
	err     error
}

// Err is the first failure.
func (l *Level) Err() error { return l.err }

// Fail records what was expected at a position.
func (l *Level) Fail(at Position, format string, args ...any) {
	if l.err == nil {
		l.err = at.Errorf(format, args...)
	}
}

// Glyph is what the picture shows on a cell.
func (l *Level) Glyph(cell engine.Cell) byte { return l.picture[cell.Row][cell.Col] }

// Cast describes a game's pieces.
type Cast struct {
	Player byte
	// PlayerName is for errors, such as "the frog".
	PlayerName string
	// Walker is the glyph of the pieces that pace along rows, or 0.
	Walker byte
	// Kind is the walkers' name in their ids and notes, such as "bug".
	Kind       string
	MaxWalkers int
	// Chaser is the glyph of the pieces that have no heading, or 0, and ChaserKind is their name.
	Chaser     byte
	ChaserKind string
	// Ground is what a piece stands on unless a note says otherwise.
	Ground func(engine.Cell) byte
	// Under is the glyphs that such a note may give.
	Under []string
}

// Split parts the picture into the ground and the pieces on it.
func (l *Level) Split(cast Cast) ([]string, map[string]engine.Piece) {
	ground := make([][]byte, len(l.picture))
	for i, glyphs := range l.picture {
		ground[i] = append([]byte(nil), glyphs...)
	}
	player := l.One(l.Rows(), cast.Player, cast.PlayerName)
	ground[player.Row][player.Col] = cast.Ground(player)
	pieces := map[string]engine.Piece{engine.Player: {Glyph: string(cast.Player), Cell: player}}

	headings := map[engine.Cell]string{}
	l.each(cast.Kind, func(r *noteReader) {
		cell := r.cell()
		if _, twice := headings[cell]; twice || l.Glyph(cell) != cast.Walker && cell != player {
			l.Fail(r.start(), "expected one note for each %c on the board, found an extra one for %s", cast.Walker, grid.Name(cell))
		}
		headings[cell] = r.choice(patrol.Left, patrol.Right)
	})
	for row, glyphs := range l.picture {
		for col, glyph := range glyphs {
			cell := engine.Cell{Row: row, Col: col}
			if glyph != cast.Walker && (cell != player || headings[cell] == "") {
				continue
			}
			if len(pieces) > cast.MaxWalkers {
				l.Fail(l.At(cell), "expected at most %d %ss, found more", cast.MaxWalkers, cast.Kind)
				break
			}
			walker := engine.Piece{Glyph: string(cast.Walker), Cell: cell, Facing: patrol.Right}
			if headings[cell] == patrol.Left {
				walker.Facing = patrol.Left
			}
			grid.Add(pieces, cast.Kind, walker)
			ground[row][col] = cast.Ground(cell)
		}
	}

	for _, cell := range l.chasers(cast, player, headings[player] != "") {
		grid.Add(pieces, cast.ChaserKind, engine.Piece{Glyph: string(cast.Chaser), Cell: cell})
		ground[cell.Row][cell.Col] = cast.Ground(cell)
	}

	covered := map[engine.Cell]bool{}
	l.each("under", func(r *noteReader) {
		cell := r.cell()
		if glyph := l.Glyph(cell); covered[cell] || glyph != cast.Walker && glyph != cast.Chaser && cell != player {
			l.Fail(r.start(), "expected one note for each piece on the board, found an extra one for %s", grid.Name(cell))
		}
		covered[cell] = true
		ground[cell.Row][cell.Col] = r.choice(cast.Under...)[0]
	})
	return rowsOf(ground), pieces
}

// chasers lists the cells that have one. Only a chaser that the player hides takes a
// note, and there is no room for it if the player hides a walker.
func (l *Level) chasers(cast Cast, player engine.Cell, hidesWalker bool) (cells []engine.Cell) {
	if cast.Chaser == 0 {
		return nil
	}
	for row, glyphs := range l.picture {
		for col, glyph := range glyphs {
			if glyph == cast.Chaser {
				cells = append(cells, engine.Cell{Row: row, Col: col})
			}
		}
	}
	l.once(cast.ChaserKind, func(r *noteReader) {
		if r.cell() != player || hidesWalker {
			l.Fail(r.start(), "expected this note only for a %s that is alone beneath %s; draw any other as %c",
				cast.ChaserKind, cast.PlayerName, cast.Chaser)
		}
		cells = append(cells, player)
	})
	return cells
}

// Rows is the picture.
func (l *Level) Rows() []string { return rowsOf(l.picture) }

func rowsOf(picture [][]byte) []string {
	rows := make([]string, len(picture))
	for i, glyphs := range picture {
		rows[i] = string(glyphs)
	}
	return rows
}

// One is the cell of a glyph that rows must hold exactly once.
func (l *Level) One(rows []string, glyph byte, name string) engine.Cell {
	first, found := grid.Find(rows, glyph)
	if !found {
		// No one cell is to blame.
		l.err = cmp.Or(l.err, fmt.Errorf("lines %d to %d: expected one %c (%s) on the board, found none",
			l.rows[0].number, l.rows[len(l.rows)-1].number, glyph, name))
	} else if second, found := grid.Find(grid.With(rows, first, ' '), glyph); found {
		l.Fail(l.At(second), "expected one %c (%s), found a second", glyph, name)
	}
	return first
}

// Notes collects the lines that follow a picture.
type Notes struct{ strings.Builder }

// Add writes a note unless its value is the one assumed without it.
func (n *Notes) Add(name string, value, assumed any) {
	if value == assumed {
		return
	}
	if value == true {
		value = "yes"
	}
	fmt.Fprintf(n, "%s: %v\n", name, value)
}

// Pieces writes what the picture hides: headings, and whatever is under a piece.
func (n *Notes) Pieces(s engine.State, cast Cast) {
	under := func(cell engine.Cell) {
		if glyph := grid.At(s.Rows, cell); glyph != cast.Ground(cell) {
			fmt.Fprintf(n, "under: %d %d %c\n", cell.Row, cell.Col, glyph)
		}
	}
	player := grid.Player(s)
	under(player)
	for _, id := range patrol.InOrder(s.Pieces) {
		walker := s.Pieces[id]
		if walker.Glyph[0] == cast.Chaser && walker.Cell == player {
			fmt.Fprintf(n, "%s: %d %d\n", cast.ChaserKind, walker.Row, walker.Col)
		} else if walker.Facing == patrol.Left || walker.Cell == player {
			fmt.Fprintf(n, "%s: %d %d %s\n", cast.Kind, walker.Row, walker.Col, walker.Facing)
		}
		if walker.Cell != player {
			under(walker.Cell)
		}
	}
}

// Spaced is the picture with a space between cells.
func Spaced(s engine.State) string { return strings.ReplaceAll(grid.Draw(s, " "), " \n", "\n") }
